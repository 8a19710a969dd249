// Parallel coordinates: a line for each run, across an upright axis for each column. A run that has no value
// passes under the axis.
#include "core/charts/chart_builder.h"

#include <algorithm>
#include <cmath>

namespace tiltlab {
namespace {

/// Draws one axis, and takes each run's line on to it.
void addAxis(const ChartBuilder& builder, Panel& panel, double at, const ColumnData& cells, const Rows& rows,
             std::vector<std::vector<XY>>& lines) {
    constexpr double aboveNone = 0.15; // of an axis, where its values begin if some runs have none
    const std::vector<double> present = presentCells(cells, rows);
    const auto [least, most] =
        present.empty() ? std::ranges::minmax_result<double>() : std::ranges::minmax(present);
    const double foot = present.size() < rows.size() ? aboveNone : 0;
    for (std::size_t i = 0; i < lines.size(); ++i) {
        const double cell = cells[rows[i]];
        const double fraction = most > least ? (cell - least) / (most - least) : 0.5;
        lines[i].push_back({at, std::isnan(cell) ? 0 : std::lerp(foot, 1.0, fraction)});
    }
    const auto text = [&](double cell) {
        return cells.isNumeric() ? rounded(cell) : builder.titles.of(cells, cells.decode(cell));
    };
    panel.guides.push_back({{at, foot}, {at, 1}});
    panel.captions.push_back({.at = {at, 0},
                              .text = builder.labelOf(cells).text,
                              .away = {0, -1},
                              .distance = 1,
                              .slanted = true,
                              .room = 1 / (panel.x.max - panel.x.min),
                              .subject = cells.name});
    if (foot > 0) {
        panel.captions.push_back({.at = {at, 0}, .text = "none", .away = {0, -1}, .minor = true});
    }
    if (!present.empty()) {
        panel.captions.push_back({.at = {at, foot}, .text = text(least), .away = {0, -1}, .minor = true});
        panel.captions.push_back({.at = {at, 1}, .text = text(most), .away = {0, 1}, .minor = true});
    }
}

} // namespace

void buildParallel(ChartBuilder& builder) {
    constexpr std::size_t mostLines = 20'000;
    const Names& names = builder.spec.x;
    if (names.size() < 2) {
        throw InputError("parallel coordinates need two or more columns");
    }
    const Rows rows = builder.atMost(builder.usableRows({}), mostLines);
    builder.showColumns(names);
    const auto colourOf = builder.colourEachRun(rows);
    const std::vector<Group> groups = builder.panelGroups(rows);
    builder.addRunData(rows, names);
    builder.chart.caption = "parallel coordinates of " + builder.inWords(names);
    builder.chart.panelColumns = groups.size() > 4 ? 2 : 1; // the panels are wide

    for (const Group& group : groups) {
        Panel& panel = builder.addPanel(group);
        panel.framed = false;
        panel.x = {.min = -0.2, .max = static_cast<double>(names.size()) - 0.8};

        std::vector<std::vector<XY>> lines(group.rows.size());
        for (double at = 0; const std::string& name : names) {
            addAxis(builder, panel, at++, builder.table[name], group.rows, lines);
        }
        Layer& layer = panel.layers.emplace_back(Layer{LayerKind::Paths});
        for (std::size_t i = 0; i < lines.size(); ++i) {
            builder.addMark(layer, lines[i].back(), {&group.rows[i], 1}, lines[i]).colour =
                colourOf(group.rows[i]);
        }
    }
}

} // namespace tiltlab
