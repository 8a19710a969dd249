#include "core/analysis/side_by_side.h"

#include "core/analysis/group.h"

#include <cmath>

namespace tiltlab {
namespace {

/// The seed goes with the repeat, which says the same in fewer digits.
bool tellsRunsApart(const ColumnData& cells) {
    return cells.role == Role::Parameter ||
           (cells.role == Role::Identity && cells.name != column::run && cells.name != column::seed);
}

} // namespace

Names namesByDifference(const RunTable& table, const Rows& rows, const Titles& titles) {
    Names names;
    for (const Row row : rows) {
        Names parts;
        for (const ColumnData& cells : table.columns()) {
            if (tellsRunsApart(cells) && varies(cells, rows) && !std::isnan(cells[row])) {
                const std::string value = titles.of(cells, cells.value(row));
                parts.push_back(
                    cells.type == ValueType::Text ? value : inSentence(titles.briefOf(cells)) + " " + value);
            }
        }
        names.push_back(parts.empty() ? "Run " + std::to_string(table.id(row).run) : joined(parts));
    }
    return names;
}

Table sideBySide(const RunTable& table, const Rows& rows, const Titles& titles) {
    Table sides{.name = "side_by_side", .columns = {""}, .headings = {{}}};
    for (const Row row : rows) {
        sides.columns.push_back("run " + std::to_string(table.id(row).run));
        sides.headings.push_back({std::to_string(sides.headings.size()), true});
    }
    for (const ColumnData& cells : table.columns()) {
        if (tellsRunsApart(cells) ? !varies(cells, rows)
                                  : (cells.role != Role::Metric && cells.role != Role::Outcome) ||
                                        presentCells(cells, rows).empty()) {
            continue;
        }
        std::vector<Value>& line = sides.rows.emplace_back(1, titles.labelOf(cells));
        for (const Row row : rows) {
            const bool isMeasured =
                cells.role == Role::Metric && cells.isNumeric() && !std::isnan(cells[row]);
            line.emplace_back(isMeasured ? rounded(cells[row]) : titles.of(cells, cells.value(row)));
        }
    }
    return sides;
}

std::optional<Row> counterpartOf(const RunTable& table, Row lead, std::span<const Row> rows) {
    std::optional<Row> best;
    std::ptrdiff_t fewest = 0;
    const ColumnData& seeds = table[column::seed];
    for (const Row row : rows) {
        if (seeds[row] != seeds[lead]) {
            continue;
        }
        const std::ptrdiff_t differences =
            std::ranges::count_if(table.columns(), [&](const ColumnData& cells) {
                return tellsRunsApart(cells) && varies(cells, {lead, row});
            });
        if (!best || differences < fewest) {
            best = row;
            fewest = differences;
        }
    }
    return best;
}

} // namespace tiltlab
