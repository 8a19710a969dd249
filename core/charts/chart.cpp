#include "core/charts/chart.h"

#include "core/analysis/group.h"
#include "core/base/markup.h"

#include <fmt/core.h>

#include <cmath>

namespace tiltlab {

void ChartAxis::span(double least, double most) {
    const bool known = least <= most;
    const double margin = most > least ? (most - least) * 0.04 : std::max(std::abs(least) * 0.05, 0.5);
    min = known ? least - margin : 0;
    max = known ? most + margin : 1;
}

double ColourScale::fractionOf(double value) const {
    return log ? std::log(value / min) / std::log(max / min) : (value - min) / (max - min);
}

Names describeMark(const Chart& chart, const Mark& mark, const RunTable& table) {
    const Rows rows(chart.rowsOf(mark).begin(), chart.rowsOf(mark).end());
    Names lines;
    for (const std::string& name : chart.facts) {
        const ColumnData& cells = table[name];
        const auto text = [&](double cell) {
            return cells.role == Role::Metric ? rounded(cell) : chart.titles.of(cells, cells.decode(cell));
        };
        const std::string label = chart.titles.labelOf(cells);
        const std::vector<double> values = distinctCells(cells, rows);
        if (values.size() == 1) {
            lines.push_back(fmt::format("{}: {}", label, text(values.front())));
        } else if (!values.empty() && cells.isNumeric()) {
            lines.push_back(fmt::format("{}: {} to {}", label, text(values.front()), text(values.back())));
        }
    }
    const auto addEstimate = [&](const std::string& name, double value, Interval interval) {
        const auto [low, high] = interval;
        lines.push_back(
            fmt::format("{}: {}{}", name, rounded(value),
                        std::isnan(low) ? "" : fmt::format(" ({} to {})", rounded(low), rounded(high))));
    };
    if (!chart.acrossName.empty()) {
        addEstimate(chart.acrossName, mark.at.x, mark.across);
    }
    if (const Estimation& estimation = mark.estimation; !std::isnan(estimation.value)) {
        addEstimate(chart.valueName, estimation.value, estimation.interval);
    }

    const ColumnData& outcome = table[column::outcome];
    if (rows.size() == 1) {
        lines.push_back(
            fmt::format("run {}: {}", table.id(rows.front()).run, toText(outcome.value(rows.front()))));
    } else if (!rows.empty()) {
        Names counts;
        for (const Group& group : groupRows(table, rows, {column::outcome})) {
            counts.push_back(withThousands(std::ssize(group.rows)) + " " +
                             toText(outcome.decode(group.key.front())));
        }
        lines.push_back(fmt::format("{}: {}", counted(std::ssize(rows), "run"), joined(counts)));
    }
    std::ranges::transform(lines, lines.begin(), withoutMarkup);
    return lines;
}

Row typicalRow(const Chart& chart, const Mark& mark, const RunTable& table) {
    Rows rows(chart.rowsOf(mark).begin(), chart.rowsOf(mark).end());
    const ColumnData& metric = table[chart.metric];
    sortRows(rows, metric, false);
    const std::size_t present = presentCells(metric, rows).size();
    return rows[present == 0 ? 0 : (present - 1) / 2];
}

} // namespace tiltlab
