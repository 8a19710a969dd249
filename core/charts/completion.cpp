// The share of all runs that have succeeded by each frame. Unlike a mean time, it keeps falls and time-outs
// apart from finishes.
#include "core/charts/draft.h"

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

void addLine(Draft& draft, Panel& panel, const Rows& rows) {
    const Cells& time = draft.numericMetric();
    Rows finished = rows;
    std::erase_if(finished, [&](Row row) { return !draft.table.succeeded(row); });
    sortRows(finished, time, false);

    Sample sample = sampleOf(draft.table, rows, time);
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
        const Estimation estimation = draft.estimateWithInterval(sample, Statistic::Mean);
        Mark& mark = draft.addMark(layer, {step, estimation.value}, arrivals);
        mark.colour = draft.seriesOf(rows.front());
        mark.estimation = estimation;
        draft.addData(draft.keyOf(rows.front()), step, estimation);
    }
    draft.countPool(rows);
}

} // namespace

void draftCompletion(Draft& draft) {
    const Cells& time = draft.numericMetric();
    const Rows rows = draft.usableRows({time.name});
    draft.split(rows, Draft::Apart::InSeries);
    draft.setDataColumns({"x", "n", "value", "low", "high"});
    draft.poolName = "line";
    draft.chart.valueName = "share finished";
    draft.chart.caption = "share of runs that have finished, by " + time.label();
    for (const Group& group : draft.panelGroups(rows)) {
        const auto [least, most] = std::ranges::minmax(presentCells(time, rows));
        Panel& panel = draft.addPanel(group);
        panel.x = {time.label(), std::min(least, 0.0), most > std::min(least, 0.0) ? most : most + 1};
        panel.y.label = draft.chart.valueName;
        panel.y.span(0, 1);
        for (const Group& series : groupRows(draft.table, group.rows, draft.seriesColumns)) {
            addLine(draft, panel, series.rows);
        }
    }
}

} // namespace tiltlab
