// The share of all runs that have succeeded by each frame. Unlike a mean time, it keeps falls and time-outs
// apart from finishes.
#include "core/charts/chart_builder.h"

#include <algorithm>
#include <cmath>

namespace tiltlab {
namespace {

constexpr std::size_t mostSteps = 2000;
constexpr std::size_t mostWork = 20'000'000; // steps times runs, for one line

/// Where the line rises: at each finishing time, or at evenly ranked ones where those are too many.
std::vector<double> stepsOf(std::vector<double> times, std::size_t runs, double start, double end) {
    const std::size_t stride = times.size() / std::clamp<std::size_t>(mostWork / runs, 20, mostSteps) + 1;
    std::set<double> steps{start, end};
    for (std::size_t back = 0; back < times.size(); back += stride) {
        steps.insert(times[times.size() - 1 - back]);
    }
    return {steps.begin(), steps.end()};
}

void addLine(ChartBuilder& builder, Panel& panel, const Rows& rows) {
    const ColumnData& time = builder.numericMetric();
    Rows finished = rows;
    std::erase_if(finished, [&](Row row) { return !builder.table.succeeded(row); });
    sortRows(finished, time, false);

    Sample sample = sampleOf(builder.table, rows, time);
    sample.rate = true;
    std::ranges::fill(sample.values, 0);
    Layer& layer = panel.layers.emplace_back(Layer{.kind = LayerKind::Line, .steps = true});
    auto next = finished.begin();
    for (const double step : stepsOf(distinctCells(time, finished), rows.size(), panel.x.min, panel.x.max)) {
        Rows arrivals;
        for (; next != finished.end() && time[*next] <= step; ++next) {
            arrivals.push_back(*next);
            sample.values[std::ranges::lower_bound(rows, *next) - rows.begin()] = 1;
        }
        std::ranges::sort(arrivals);
        const Estimation estimation = builder.estimateWithInterval(sample, Statistic::Mean);
        Mark& mark = builder.addMark(layer, {step, estimation.value}, arrivals);
        mark.colour = builder.seriesOf(rows.front());
        mark.estimation = estimation;
        builder.addData(builder.keyOf(rows.front()), step, estimation);
    }
    builder.countPool(rows);
}

} // namespace

void buildCompletion(ChartBuilder& builder) {
    const ColumnData& time = builder.numericMetric();
    const Rows rows = builder.usableRows({time.name});
    builder.split(rows, ChartBuilder::Apart::InSeries);
    builder.setDataColumns({"x", "n", "value", "low", "high"});
    builder.poolName = "line";
    builder.chart.valueName = "Share finished";
    builder.separatesFailures = true;
    builder.chart.caption = "share of runs that have finished, by " + inSentence(builder.labelOf(time).text);
    for (const Group& group : builder.panelGroups(rows)) {
        const auto [least, most] = std::ranges::minmax(presentCells(time, rows));
        Panel& panel = builder.addPanel(group);
        panel.x = {builder.labelOf(time), std::min(least, 0.0),
                   most > std::min(least, 0.0) ? most : most + 1};
        panel.y.label = {builder.titles.of({.name = "share", .title = builder.chart.valueName}), "share"};
        panel.y.span(0, 1);
        for (const Group& series : groupRows(builder.table, group.rows, builder.seriesColumns)) {
            addLine(builder, panel, series.rows);
        }
    }
}

} // namespace tiltlab
