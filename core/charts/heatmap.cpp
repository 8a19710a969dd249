// The rectangular heatmap of any two columns.
#include "core/charts/chart_builder.h"
#include "core/charts/slots.h"

namespace tiltlab {

void buildHeatmap(ChartBuilder& builder) {
    const FigureSpec& spec = builder.spec;
    if (spec.x.size() != 1 || spec.y.empty() || spec.y == spec.x.front()) {
        throw InputError("a heatmap needs one column for x and another for y, as in --x w1 --y w2");
    }
    const Rows rows = builder.usableRows({spec.x.front(), spec.y});
    const Slots across = builder.slotsOf(builder.table[spec.x.front()], rows);
    const Slots up = builder.slotsOf(builder.table[spec.y], rows);

    builder.colourByMetric();
    builder.split(rows, ChartBuilder::Apart::InPanels);
    builder.setDataColumns({spec.x.front(), spec.y, "n", "value"});
    for (const Group& group : builder.panelGroups(rows)) {
        std::map<std::pair<int, int>, Rows> cells;
        for (const Row row : group.rows) {
            cells[{across.slotOf(row), up.slotOf(row)}].push_back(row);
        }
        Panel& panel = builder.addPanel(group);
        panel.x = across.axis();
        panel.y = up.axis();
        Layer& layer = panel.layers.emplace_back();
        for (const auto& [slots, members] : cells) {
            const XY at{static_cast<double>(slots.first), static_cast<double>(slots.second)};
            builder.addCell(layer, at, members, rectangle(at - XY{0.5, 0.5}, at + XY{0.5, 0.5}),
                            {across.valueOf(slots.first), up.valueOf(slots.second)});
        }
    }
}

} // namespace tiltlab
