#include "core/analysis/filter.h"

#include "core/base/error.h"
#include "core/base/pattern.h"
#include "core/experiment/experiment.h"

#include <boost/algorithm/string/split.hpp>
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

namespace tiltlab {
namespace {

constexpr const char* operatorLetters = "=!<>";

double cellFor(const ColumnData& cells, std::string_view text) {
    if (cells.type == ValueType::Text) {
        const auto level = std::ranges::find(cells.levels, text);
        if (level == cells.levels.end() && !text.empty()) {
            throw InputError(unknownName(cells.name, text, cells.levels));
        }
        return text.empty() ? missing : static_cast<double>(level - cells.levels.begin());
    }
    const Value value = parseValue(text, cells.rate && !parseNumber(text) ? ValueType::Boolean : cells.type);
    if (const auto* flag = std::get_if<bool>(&value)) {
        return *flag ? 1 : 0;
    }
    if (const auto* number = std::get_if<double>(&value); number != nullptr && !std::isnan(*number)) {
        return *number;
    }
    if (!text.empty()) {
        throw InputError(fmt::format("{} holds {}, and '{}' is not one", cells.name,
                                     cells.isNumeric() ? "numbers" : "true or false", text));
    }
    return missing;
}

void keepEqual(Rows& rows, const ColumnData& cells, const std::string& text, bool wanted) {
    Names parts{text};
    if (!contains(cells.levels, text)) { // a label may have commas of its own
        boost::split(parts, text, [](char letter) { return letter == ','; });
    }
    std::set<double> values;
    bool empties = false;
    for (const std::string& part : parts) {
        if (const double cell = cellFor(cells, trimmed(part)); std::isnan(cell)) {
            empties = true;
        } else {
            values.insert(cell);
        }
    }
    if (cells.isNumeric() && parts.size() == 2 && text.find_first_of(". ") == std::string::npos) {
        const auto occurs = [&](double value) {
            return std::ranges::any_of(rows, [&](Row row) { return cells[row] == value; });
        };
        if (!rows.empty() && !std::ranges::all_of(values, occurs)) {
            throw InputError(
                "a comma parts two values, and one of these is no run's; a decimal takes a point");
        }
    }
    std::erase_if(rows, [&](Row row) {
        return (std::isnan(cells[row]) ? empties : values.contains(cells[row])) != wanted;
    });
}

/// An imported column may have such letters in its own name.
std::size_t operatorIn(const RunTable& table, const std::string& clause) {
    const std::size_t first = clause.find_first_of(operatorLetters);
    for (std::size_t at = first; at != std::string::npos;
         at = clause.find_first_of(operatorLetters, at + 1)) {
        if (table.find(trimmed(std::string_view(clause).substr(0, at))) != nullptr) {
            return at;
        }
    }
    return first;
}

void applyClause(Rows& rows, const RunTable& table, const std::string& clause) {
    const std::size_t start = operatorIn(table, clause);
    if (start == std::string::npos) {
        throw InputError("a clause compares a column with a value, as in stage=diamond or w1<=0.2");
    }
    const std::size_t length = clause.compare(start + 1, 1, "=") == 0 ? 2 : 1;
    const std::string sign = clause.substr(start, length);
    const std::string text(trimmed(std::string_view(clause).substr(start + length)));
    const ColumnData& cells = table[clauseColumn(table, clause)];
    if (sign == "=" || sign == "==" || sign == "!=") {
        keepEqual(rows, cells, text, sign != "!=");
        return;
    }
    if (sign == "!" || !cells.isNumeric() || text.empty()) {
        throw InputError(cells.isNumeric() ? "use one of = != < <= > >=, and then a number"
                                           : fmt::format("{} can only be compared with = or !=", cells.name));
    }
    const double bound = cellFor(cells, text);
    const bool less = sign.front() == '<';
    std::erase_if(rows, [&](Row row) {
        const bool holds =
            (less ? cells[row] < bound : cells[row] > bound) || (length == 2 && cells[row] == bound);
        return !holds;
    });
}

} // namespace

std::string Filter::text() const {
    Names parts = clauses;
    if (picked) {
        parts.push_back(counted(std::ssize(*picked), "picked run"));
    }
    return joined(parts, " and ");
}

std::string pickText(const std::vector<RunId>& runs) {
    Names stretches;
    for (auto first = runs.begin(); first != runs.end();) {
        const auto apart = [](RunId a, RunId b) { return b != RunId{a.study, a.run + 1}; };
        const auto last = std::min(std::adjacent_find(first, runs.end(), apart), runs.end() - 1);
        stretches.push_back((first->study == 0 ? "" : fmt::format("{}:", first->study + 1)) +
                            std::to_string(first->run) +
                            (last == first ? "" : fmt::format("-{}", last->run)));
        first = last + 1;
    }
    return joined(stretches, ",");
}

std::vector<RunId> readPick(const std::string& text) {
    constexpr const char* form = R"((?:([1-9]\d{0,3}):)?(\d{1,8})(?:-(\d{1,8}))?)";
    Names stretches;
    boost::split(stretches, text, [](char letter) { return letter == ','; });
    std::vector<RunId> runs;
    for (const std::string& stretch : stretches) {
        const std::string word(trimmed(stretch));
        const std::optional<Names> parts = groupsIn(word, form);
        const std::int64_t first = parts ? std::stoll(parts->at(1)) : 1;
        const std::int64_t last = parts ? std::stoll(parts->at(parts->at(2).empty() ? 1 : 2)) : 0;
        if (last < first || last - first + std::ssize(runs) >= maxRuns) {
            throw InputError(
                fmt::format("cannot pick '{}': name up to {} as in 10-20,35", word, counted(maxRuns, "run")));
        }
        const int study = parts->at(0).empty() ? 0 : std::stoi(parts->at(0)) - 1;
        for (std::int64_t run = first; run <= last; ++run) {
            runs.push_back({study, run});
        }
    }
    std::ranges::sort(runs);
    return runs;
}

std::string clauseColumn(const RunTable& table, const std::string& clause) {
    return std::string(trimmed(std::string_view(clause).substr(0, operatorIn(table, clause))));
}

Rows selectRows(const RunTable& table, const Filter& filter) {
    Rows rows = table.allRows();
    for (const std::string& clause : filter.clauses) {
        try {
            applyClause(rows, table, clause);
        } catch (const InputError& error) {
            throw InputError(fmt::format("cannot filter by '{}': {}", clause, error.cause()));
        }
    }
    if (filter.picked) {
        std::erase_if(rows,
                      [&](Row row) { return !std::ranges::binary_search(*filter.picked, table.id(row)); });
    }
    return rows;
}

} // namespace tiltlab
