// The rectangular heatmap of any two columns.
#include "core/charts/draft.h"
#include "core/charts/slots.h"

namespace tiltlab {

void draftHeatmap(Draft& draft) {
    const FigureSpec& spec = draft.spec;
    if (spec.x.size() != 1 || spec.y.empty() || spec.y == spec.x.front()) {
        throw InputError("a heatmap needs one column for x and another for y, as in --x w1 --y w2");
    }
    const Rows rows = draft.usableRows({spec.x.front(), spec.y});
    const Slots across(draft.table[spec.x.front()], rows, spec.bins);
    const Slots up(draft.table[spec.y], rows, spec.bins);

    draft.colourByMetric();
    draft.split(rows, Draft::Apart::InPanels);
    draft.setDataColumns({spec.x.front(), spec.y, "n", "value"});
    for (const Group& group : draft.panelGroups(rows)) {
        std::map<std::pair<int, int>, Rows> cells;
        for (const Row row : group.rows) {
            cells[{across.slotOf(row), up.slotOf(row)}].push_back(row);
        }
        Panel& panel = draft.addPanel(group);
        panel.x = across.axis();
        panel.y = up.axis();
        Layer& layer = panel.layers.emplace_back();
        for (const auto& [slots, members] : cells) {
            const XY at{static_cast<double>(slots.first), static_cast<double>(slots.second)};
            draft.addCell(layer, at, members, rectangle(at - XY{0.5, 0.5}, at + XY{0.5, 0.5}),
                          {across.valueOf(slots.first), up.valueOf(slots.second)});
        }
    }
}

} // namespace tiltlab
