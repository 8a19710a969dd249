// A dot for each run: a metric against another column.
#include "core/charts/chart_builder.h"

#include <algorithm>

namespace tiltlab {

void buildScatter(ChartBuilder& builder) {
    constexpr std::size_t mostDots = 100'000;
    const ColumnData& x = *builder.numericAxes(1, "a scatter needs one column of numbers for x").front();
    const ColumnData& y = builder.spec.y.empty() ? builder.numericMetric() : builder.table[builder.spec.y];
    if (!y.isNumeric()) {
        throw InputError("a scatter needs a column of numbers for y");
    }
    const Rows rows = builder.atMost(builder.usableRows({x.name, y.name}), mostDots);
    const auto colourOf = builder.colourEachRun(rows);
    const std::vector<Group> groups = builder.panelGroups(rows);
    builder.addRunData(rows, {x.name, y.name});

    builder.chart.caption = builder.labelOf(y).text + " against " + inSentence(builder.labelOf(x).text);
    for (const Group& group : groups) {
        Panel& panel = builder.addPanel(group);
        panel.x = builder.axisOver(x, rows);
        panel.y = builder.axisOver(y, rows);
        Layer& layer = panel.layers.emplace_back(Layer{LayerKind::Dots});
        for (const Row& row : group.rows) {
            builder.addMark(layer, {x[row], y[row]}, {&row, 1}).colour = colourOf(row);
        }
    }
}

} // namespace tiltlab
