// How a metric is spread over the runs, stacked by series.
#include "core/charts/chart_builder.h"
#include "core/charts/slots.h"

#include <algorithm>
#include <cmath>

namespace tiltlab {

void buildHistogram(ChartBuilder& builder) {
    constexpr int usualBins = 30;
    const ColumnData& metric = builder.numericMetric();
    Rows rows = builder.usableRows({metric.name});
    const bool log = builder.style.lists("log", "x");
    const auto unplaced =
        std::ranges::stable_partition(rows, [&](Row row) { return !log || metric[row] > 0; });
    builder.leaveOut(unplaced, "a value of 0 or less, which a log scale does not have");
    rows.erase(unplaced.begin(), unplaced.end());
    if (rows.empty()) {
        return;
    }
    builder.split(rows, ChartBuilder::Apart::InPanels, {column::outcome});
    builder.setDataColumns({"from", "to", "n"});
    builder.chart.caption = "count of runs by " + inSentence(builder.labelOf(metric).text);

    // Bins have round edges, and are never finer than whole numbers are.
    const std::vector<double> values = presentCells(metric, rows);
    const auto [least, most] = std::ranges::minmax(values);
    const auto placeOf = [log](double value) { return log ? std::log10(value) : value; };
    double width = most > least ? roundStep((placeOf(most) - placeOf(least)) /
                                            (builder.spec.bins > 0 ? builder.spec.bins : usualBins))
                                : 1;
    const bool whole =
        !log && std::ranges::all_of(values, [](double value) { return value == std::floor(value); });
    width = whole ? std::max(width, 1.0) : width;
    const auto binOf = [&](double value) { return std::floor(placeOf(value) / width + 1e-9); };
    const auto edge = [&](double bin) {
        const double place = width < 1 ? bin / std::round(1 / width) : bin * width;
        return log ? std::pow(10, place) : place;
    };

    for (const Group& group : builder.panelGroups(rows)) {
        std::map<double, Rows> byBin;
        for (const Row row : group.rows) {
            byBin[binOf(metric[row])].push_back(row);
        }
        Panel& panel = builder.addPanel(group);
        panel.x.label = builder.labelOf(metric);
        panel.x.span(edge(binOf(least)), edge(binOf(most) + 1));
        panel.y = {.label = {builder.titles.of({.name = "runs"}), "runs"}, .whole = true};
        Layer& layer = panel.layers.emplace_back(Layer{LayerKind::Bars});
        for (const auto& [bin, members] : byBin) {
            double below = 0;
            for (const Group& series : groupRows(builder.table, members, builder.seriesColumns)) {
                const auto count = static_cast<double>(series.rows.size());
                builder
                    .addMark(layer, {edge(bin + 0.5), below + count / 2}, series.rows,
                             rectangle({edge(bin), below}, {edge(bin + 1), below + count}))
                    .colour = builder.seriesOf(series.rows.front());
                builder.addData(builder.keyOf(series.rows.front()), {edge(bin), edge(bin + 1), count});
                below += count;
            }
            panel.y.max = std::max(panel.y.max, below * 1.04);
        }
    }
}

} // namespace tiltlab
