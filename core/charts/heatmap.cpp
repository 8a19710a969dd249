// The rectangular heatmap of any two columns.
#include "core/charts/chart_builder.h"

namespace tiltlab {
namespace {

/// Cuts a lone panel of very many named rows into several side by side, so that each row has room for its
/// name.
void foldTallPanel(Chart& chart) {
    constexpr std::size_t mostRows = 64;
    constexpr std::size_t mostPanels = 4;
    const Panel whole = chart.panels.front();
    const std::size_t count = std::min((whole.y.ticks.size() + mostRows - 1) / mostRows, mostPanels);
    if (chart.panels.size() > 1 || !whole.y.reversed || count < 2) {
        return;
    }
    const auto height = std::ceil(static_cast<double>(whole.y.ticks.size()) / static_cast<double>(count));
    chart.panels.assign(count, whole);
    chart.panelColumns = count;
    chart.rowTitles = chart.columnTitles = {};
    for (double top = -0.5; Panel & part : chart.panels) {
        part.y.min = std::exchange(top, top + height);
        part.y.max = top;
        std::erase_if(part.y.ticks,
                      [&](const Tick& tick) { return tick.at < part.y.min || tick.at > part.y.max; });
        std::erase_if(part.layers.front().marks,
                      [&](const Mark& mark) { return mark.at.y < part.y.min || mark.at.y > part.y.max; });
    }
}

} // namespace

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
    builder.chart.takesNumbers = builder.chart.key.kind == KeyKind::Scale;
    for (const Group& group : builder.panelGroups(rows)) {
        std::map<std::pair<int, int>, Rows> cells;
        for (const Row row : group.rows) {
            cells[{across.slotOf(row), up.slotOf(row)}].push_back(row);
        }
        Panel& panel = builder.addPanel(group);
        panel.x = across.axis(builder.titles);
        panel.y = up.axis(builder.titles);
        panel.y.reversed = builder.table[spec.y].type == ValueType::Text;
        Layer& layer = panel.layers.emplace_back();
        for (const auto& [slots, members] : cells) {
            const XY at{static_cast<double>(slots.first), static_cast<double>(slots.second)};
            builder.addCell(layer, at, members, rectangle(at - XY{0.5, 0.5}, at + XY{0.5, 0.5}),
                            {across.valueOf(slots.first), up.valueOf(slots.second)});
        }
    }
    if (!builder.chart.panels.empty()) {
        foldTallPanel(builder.chart);
    }
}

} // namespace tiltlab
