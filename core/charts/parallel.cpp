// Parallel coordinates: a line for each run, across an upright axis for each column.
#include "core/charts/chart_builder.h"

#include <algorithm>

namespace tiltlab {

void buildParallel(ChartBuilder& builder) {
    constexpr std::size_t mostLines = 20'000;
    const Names& names = builder.spec.x;
    if (names.size() < 2) {
        throw InputError("parallel coordinates need two or more columns");
    }
    const Rows rows = builder.atMost(builder.usableRows(names), mostLines);
    const auto colourOf = builder.colourEachRun(rows);
    builder.addRunData(rows, names);
    builder.chart.caption = "parallel coordinates of " + listed(names);
    builder.chart.panelColumns = builder.panelGroups(rows).size() > 4 ? 2 : 1; // the panels are wide

    for (const Group& group : builder.panelGroups(rows)) {
        Panel& panel = builder.addPanel(group);
        panel.framed = false;
        panel.x = {.min = -0.2, .max = static_cast<double>(names.size()) - 0.8};

        std::vector<std::vector<XY>> courses(group.rows.size());
        for (double at = 0; const std::string& name : names) {
            const ColumnData& cells = builder.table[name];
            const auto [least, most] = std::ranges::minmax(presentCells(cells, group.rows));
            for (std::size_t i = 0; i < courses.size(); ++i) {
                courses[i].push_back(
                    {at, most > least ? (cells[group.rows[i]] - least) / (most - least) : 0.5});
            }
            const auto text = [&](double cell) {
                return cells.isNumeric() ? rounded(cell) : toText(cells.decode(cell));
            };
            panel.guides.push_back({{at, 0}, {at, 1}});
            panel.captions.push_back({.at = {at, 0},
                                      .text = cells.label(),
                                      .away = {0, -1},
                                      .distance = 1,
                                      .slanted = names.size() > 3});
            panel.captions.push_back({.at = {at, 0}, .text = text(least), .away = {0, -1}, .minor = true});
            panel.captions.push_back({.at = {at, 1}, .text = text(most), .away = {0, 1}, .minor = true});
            ++at;
        }
        Layer& layer = panel.layers.emplace_back(Layer{LayerKind::Paths});
        for (std::size_t i = 0; i < courses.size(); ++i) {
            builder.addMark(layer, courses[i].back(), {&group.rows[i], 1}, courses[i]).colour =
                colourOf(group.rows[i]);
        }
    }
}

} // namespace tiltlab
