// A dot for each run: a metric against another column.
#include "core/charts/draft.h"

#include <algorithm>

namespace tiltlab {

void draftScatter(Draft& draft) {
    constexpr std::size_t mostDots = 100'000;
    const Cells& x = *draft.numericAxes(1, "a scatter needs one column of numbers for x").front();
    const Cells& y = draft.spec.y.empty() ? draft.numericMetric() : draft.table[draft.spec.y];
    if (!y.isNumeric()) {
        throw InputError("a scatter needs a column of numbers for y");
    }
    const Rows rows = draft.atMost(draft.usableRows({x.name, y.name}), mostDots);
    const auto colourOf = draft.colourEachRun(rows);
    draft.addRunData(rows, {x.name, y.name});

    draft.chart.caption = y.label() + " against " + x.label();
    for (const Group& group : draft.panelGroups(rows)) {
        Panel& panel = draft.addPanel(group);
        panel.x = axisOver(x, rows);
        panel.y = axisOver(y, rows);
        Layer& layer = panel.layers.emplace_back(Layer{LayerKind::Dots});
        for (const Row& row : group.rows) {
            draft.addMark(layer, {x[row], y[row]}, {&row, 1}).colour = colourOf(row);
        }
    }
}

} // namespace tiltlab
