// What a figure shows, and which figures a study opens with, where nobody has chosen.
#include "core/analysis/group.h"
#include "core/analysis/ranking.h"
#include "core/analysis/retest.h"
#include "core/analysis/trials.h"
#include "core/charts/figure_spec.h"
#include "core/charts/slots.h"
#include "core/world/world.h"

#include <cmath>

namespace tiltlab {
namespace {

/// The parameters that have more than one value, in the columns' order.
Names variedParameters(const RunTable& table) {
    const Rows rows = table.allRows();
    Names names = table.schema().namesWith(Role::Parameter);
    std::erase_if(names, [&](const std::string& name) { return !varies(table[name], rows); });
    return names;
}

Names firstOf(Names names, std::size_t count) {
    names.resize(std::min(count, names.size()));
    return names;
}

Names numericOf(Names names, const RunTable& table) {
    std::erase_if(names, [&](const std::string& name) { return !table[name].isNumeric(); });
    return names;
}

std::string defaultMetric(FigureKind kind, const RunTable& table) {
    if (kind == FigureKind::Tradeoff && hasFront(table)) {
        return table.schema().objectives()[1];
    }
    for (const std::string& name : table.schema().ranking) {
        if (kind == FigureKind::Completion && table[name].onlyOnSuccess) { // the first such is the time
            return name;
        }
    }
    const bool showsEachRun =
        kind == FigureKind::Scatter || kind == FigureKind::Histogram || kind == FigureKind::Box;
    const Names metrics = headlineMetrics(table, !showsEachRun);
    return metrics.empty() ? metricOrDefault(table, {}).name : metrics.front();
}

Names defaultX(const FigureSpec& spec, const RunTable& table) {
    const Names& weights = table.schema().weights;
    Names varied = variedParameters(table);
    std::erase(varied, spec.y);
    switch (spec.kind) {
    case FigureKind::Ternary:
    case FigureKind::Scatter3d:
        return firstOf(weights.size() >= 3 ? weights : numericOf(varied, table), 3);
    case FigureKind::Line:
        return weights.empty() ? firstOf(numericOf(varied, table), 3) : weights;
    case FigureKind::Heatmap:
        return firstOf(varied, 1);
    case FigureKind::Scatter:
        return firstOf(numericOf(varied, table), 1);
    case FigureKind::Bar:
    case FigureKind::Box:
        return {column::agent};
    case FigureKind::Parallel:
        std::ranges::copy(headlineMetrics(table, false), std::back_inserter(varied));
        return varied;
    case FigureKind::Tradeoff:
        varied = hasFront(table) ? table.schema().objectives() : headlineMetrics(table, false);
        std::erase(varied, spec.y);
        return firstOf(varied, 1);
    default:
        return {};
    }
}

/// Where all runs with a place on the axes end alike, the first headline metric that tells them apart.
std::string tellingMetric(const RunTable& table, const Names& axes, const std::string& usual) {
    Rows rows = table.allRows();
    std::erase_if(rows, [&](Row row) {
        return std::ranges::any_of(axes,
                                   [&](const std::string& name) { return std::isnan(table[name][row]); });
    });
    const Names metrics = headlineMetrics(table, false);
    const auto telling =
        std::ranges::find_if(metrics, [&](const std::string& name) { return varies(table[name], rows); });
    return varies(table[column::outcome], rows) || telling == metrics.end() ? usual : *telling;
}

/// Those with the most values are the axes, and the next two, if they have few, make a grid of panels.
FigureSpec heatmapOverVariants(const RunTable& table, Names varied) {
    constexpr std::size_t few = 4;
    const auto countOf = [&](const std::string& name) {
        return distinctCells(table[name], table.allRows()).size();
    };
    std::ranges::stable_sort(varied, std::greater(), countOf);
    FigureSpec spec{.kind = FigureKind::Heatmap, .x = {varied[0]}, .y = varied[1]};
    for (Names* side : {&spec.columns, &spec.rows}) {
        const std::size_t next = side == &spec.columns ? 2 : 3;
        *side = next < varied.size() && countOf(varied[next]) <= few ? Names{varied[next]} : Names();
    }
    return spec;
}

/// Whether each agent that has both parameters sweeps both, so that they make a full heatmap.
bool areCrossed(const RunTable& table, const std::string& x, const std::string& y) {
    return std::ranges::all_of(groupRows(table, table.allRows(), {column::agent}), [&](const Group& agent) {
        const std::size_t across = distinctCells(table[x], agent.rows).size();
        const std::size_t up = distinctCells(table[y], agent.rows).size();
        return across == 0 || up == 0 || (across > 1 && up > 1) ||
               (across == 1 && up == 1 && settingColumns(table, agent.rows).empty());
    });
}

std::vector<FigureSpec> figuresOfParameters(const RunTable& table) {
    const Names varied = variedParameters(table);
    const Names numeric = numericOf(varied, table);
    std::vector<FigureSpec> figures;
    if (table.schema().weights.size() >= 3) {
        return {{.kind = FigureKind::Ternary, .metric = column::outcome}, {.kind = FigureKind::Line}};
    }
    if (!numeric.empty() && looksSampled(distinctCells(table[numeric.front()], table.allRows()))) {
        return {{.kind = FigureKind::Scatter}, {.kind = FigureKind::Parallel}};
    }
    // Parameters that only tell agents apart make no grid.
    const Names swept = settingColumns(table, table.allRows());
    if (swept.size() >= 2 && std::ranges::any_of(swept, isStageVariable)) {
        figures.push_back(heatmapOverVariants(table, swept));
    } else if (swept.size() >= 2 && !numericOf(swept, table).empty() &&
               !areCrossed(table, varied[0], varied[1])) {
        Names series{column::agent};
        std::ranges::copy_if(swept, std::back_inserter(series),
                             [&](const std::string& name) { return !table[name].isNumeric(); });
        return {{.kind = FigureKind::Line,
                 .metric = tellingMetric(table, firstOf(numeric, 1), ""),
                 .x = firstOf(numericOf(swept, table), 1),
                 .panel = Names(),
                 .series = firstOf(series, 2)}};
    } else if (swept.size() >= 2) {
        figures.push_back({.kind = FigureKind::Heatmap,
                           .metric = tellingMetric(table, firstOf(varied, 2), column::outcome)});
    }
    if (!numericOf(swept, table).empty()) {
        figures.push_back(
            {.kind = FigureKind::Line, .metric = tellingMetric(table, firstOf(numeric, 1), "")});
    }
    return figures;
}

} // namespace

FigureSpec withDefaultAxes(FigureSpec spec, const RunTable& table) {
    if (spec.metric.empty()) {
        spec.metric = defaultMetric(spec.kind, table);
    }
    if (spec.kind == FigureKind::Tradeoff && spec.y.empty()) {
        spec.y = spec.metric;
    }
    if (spec.x.empty()) {
        spec.x = defaultX(spec, table);
    }
    if (spec.kind == FigureKind::Heatmap && spec.y.empty()) {
        Names others = variedParameters(table);
        std::erase_if(others, [&](const std::string& name) { return contains(spec.x, name); });
        spec.y = others.empty() ? "" : others.front();
    }
    return spec;
}

std::vector<FigureSpec> defaultFigures(const RunTable& table) {
    constexpr std::size_t mostStagePanels = 12;
    if (isRetest(table)) {
        return {{.kind = FigureKind::Bar}, {.kind = FigureKind::Completion}, {.kind = FigureKind::Paths}};
    }
    if (hasFront(table)) {
        return {{.kind = FigureKind::Tradeoff, .panel = Names()},
                {.kind = FigureKind::Search},
                {.kind = FigureKind::Parallel}};
    }
    if (table.schema().hasSearch()) {
        return {{.kind = FigureKind::Search},
                {.kind = FigureKind::Bar, .metric = column::objective},
                {.kind = FigureKind::Parallel}};
    }
    std::vector<FigureSpec> figures = figuresOfParameters(table);
    FigureSpec shares{.kind = FigureKind::Bar, .metric = column::outcome};
    if (table[column::stage].levels.size() > mostStagePanels) {
        for (FigureSpec& pooled : figures) {
            pooled.panel = Names();
            pooled.metric = pooled.metric == column::outcome ? "" : pooled.metric; // a rate says more
        }
        shares.panel = Names();
        figures.insert(figures.begin(), {.kind = FigureKind::Heatmap,
                                         .metric = column::outcome,
                                         .x = {column::agent},
                                         .y = column::stage});
        if (table[column::agent].levels.size() > 1) {
            figures.push_back({.kind = FigureKind::Ranking});
        }
    }
    figures.push_back(shares);
    if (!table.schema().imported()) {
        figures.push_back({.kind = FigureKind::Paths});
    }
    return figures;
}

} // namespace tiltlab
