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

    const auto axisOf = [&](const Cells& cells) {
        ChartAxis axis{cells.label()};
        const auto [least, most] = std::ranges::minmax(presentCells(cells, rows));
        axis.span(least, most);
        return axis;
    };
    for (const Group& group : draft.panelGroups(rows)) {
        Panel& panel = draft.addPanel(group);
        panel.x = axisOf(x);
        panel.y = axisOf(y);
        Layer& layer = panel.layers.emplace_back(Layer{LayerKind::Dots});
        for (const Row& row : group.rows) {
            draft.addMark(layer, {x[row], y[row]}, {&row, 1}).colour = colourOf(row);
        }
    }
}

} // namespace tiltlab
