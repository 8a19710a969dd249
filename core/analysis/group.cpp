#include "core/analysis/group.h"

#include "core/base/error.h"
#include "core/base/hash.h"
#include "core/world/world.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <unordered_map>
#include <unordered_set>

namespace tiltlab {
namespace {

void splitInto(std::vector<Group>& groups, const Group& whole, const ColumnData& cells) {
    std::unordered_map<double, Rows> byCell;
    Rows absent;
    Rows* latest = &absent; // neighbouring runs mostly share a value
    double latestCell = missing;
    for (const Row row : whole.rows) {
        if (cells[row] != latestCell) {
            latestCell = cells[row];
            latest = std::isnan(latestCell) ? &absent : &byCell[latestCell];
        }
        latest->push_back(row);
    }
    const auto add = [&](double cell, Rows& rows) {
        groups.push_back({whole.key, std::move(rows)});
        groups.back().key.push_back(cell);
    };
    const std::ptrdiff_t first = std::ssize(groups);
    for (auto& [cell, rows] : byCell) {
        add(cell, rows);
    }
    std::sort(groups.begin() + first, groups.end(),
              [](const Group& a, const Group& b) { return a.key.back() < b.key.back(); });
    if (!absent.empty()) {
        add(missing, absent);
    }
}

} // namespace

std::vector<Group> groupRows(const RunTable& table, const Rows& rows, const Names& columns) {
    std::vector<Group> groups;
    if (!rows.empty()) {
        groups.push_back({.rows = rows});
    }
    for (const std::string& name : columns) {
        const ColumnData& cells = table[name];
        for (const Group& group : std::exchange(groups, {})) {
            splitInto(groups, group, cells);
        }
    }
    return groups;
}

Names blockColumns(const RunTable& table) {
    return table.find(column::study) != nullptr ? Names{column::study, column::stage, column::agent}
                                                : Names{column::stage, column::agent};
}

Names variantColumns(const RunTable& table, const Rows& rows) {
    Names names = table.schema().namesWith(Role::Parameter);
    std::erase_if(
        names, [&](const std::string& name) { return !isStageVariable(name) || !varies(table[name], rows); });
    return names;
}

std::vector<Value> valuesOf(const RunTable& table, const Names& columns, Row row) {
    std::vector<Value> values(columns.size());
    std::ranges::transform(columns, values.begin(),
                           [&](const std::string& name) { return table[name].value(row); });
    return values;
}

std::string nameOf(const RunTable& table, const Names& columns, Row row) {
    Names parts;
    std::ranges::transform(valuesOf(table, columns, row), std::back_inserter(parts), toText);
    std::erase(parts, "");
    return joined(parts);
}

std::string phraseOf(const RunTable& table, const Names& columns, Row row, const Titles& titles) {
    Names parts;
    for (const std::string& name : columns) {
        const std::string phrase = titles.phraseOf(table[name], table[name].value(row));
        parts.push_back(parts.empty() || table[name].type == ValueType::Text ? phrase : inSentence(phrase));
    }
    return joined(parts);
}

Names titleNames(const RunTable& table) {
    Names names = namesOf(table.columns());
    for (const ColumnData& cells : table.columns()) {
        if (cells.role != Role::Hash) {
            std::ranges::copy(cells.levels, std::back_inserter(names));
        }
    }
    return names;
}

Names numericMetrics(const RunTable& table) {
    Names names = table.schema().namesWith(Role::Metric);
    std::erase_if(names, [&](const std::string& name) { return !table[name].isNumeric(); });
    return names;
}

Names headlineMetrics(const RunTable& table, std::optional<bool> rates) {
    Names names;
    for (const ColumnData& cells : table.columns()) {
        if (cells.headline && cells.rate == rates.value_or(cells.rate)) {
            names.push_back(cells.name);
        }
    }
    return names;
}

const ColumnData& metricOrDefault(const RunTable& table, const std::string& name) {
    const Names metrics = numericMetrics(table);
    const Names& usual = table.schema().ranking.empty() ? metrics : table.schema().ranking;
    const ColumnData& cells = table[name.empty() ? usual.at(0) : name];
    if (!cells.isNumeric()) {
        throw InputError(cells.name + " does not hold numbers; the metrics are " + joined(metrics));
    }
    return cells;
}

Names rankingOf(const RunTable& table, const Names& rank) {
    for (const std::string& name : rank) {
        if (metricOrDefault(table, name).better == Better::Neither) {
            throw InputError("cannot rank by " + name + ", since neither more nor less of it is better");
        }
    }
    return rank.empty() ? table.schema().ranking : rank;
}

std::vector<double> distinctCells(const ColumnData& cells, const Rows& rows) {
    std::unordered_set<double> seen;
    double latest = missing;
    for (const Row row : rows) {
        if (cells[row] != latest && !std::isnan(cells[row])) {
            latest = cells[row];
            seen.insert(latest);
        }
    }
    std::vector<double> values(seen.begin(), seen.end());
    std::ranges::sort(values);
    return values;
}

std::vector<double> presentCells(const ColumnData& cells, const Rows& rows) {
    std::vector<double> values;
    values.reserve(rows.size());
    for (const Row row : rows) {
        if (!std::isnan(cells[row])) {
            values.push_back(cells[row]);
        }
    }
    return values;
}

bool varies(const ColumnData& cells, const Rows& rows) {
    const auto first = std::ranges::find_if(rows, [&](Row row) { return !std::isnan(cells[row]); });
    return std::any_of(first, rows.end(),
                       [&](Row row) { return std::islessgreater(cells[row], cells[*first]); });
}

bool haveSeeds(const RunTable& table, const Rows& rows) {
    const ColumnData& seed = table[column::seed];
    return std::ranges::none_of(rows, [&](Row row) { return std::isnan(seed[row]); });
}

Rows countedOnce(const RunTable& table, Rows rows) {
    if (table.find(column::study) == nullptr) {
        return rows;
    }
    std::vector<const ColumnData*> telling;
    for (const ColumnData& cells : table.columns()) {
        if (!contains({column::study, column::run, column::repeat, column::trial, column::generation,
                       column::rescoredTrial},
                      cells.name)) {
            telling.push_back(&cells);
        }
    }
    const ColumnData& seed = table[column::seed];
    std::unordered_map<std::uint64_t, int> firstStudy;
    std::vector<double> key(telling.size());
    std::erase_if(rows, [&](Row row) {
        std::ranges::transform(telling, key.begin(),
                               [row](const ColumnData* cells) { return (*cells)[row]; });
        const int study = table.id(row).study;
        return !std::isnan(seed[row]) &&
               firstStudy.try_emplace(hashBytes(std::as_bytes(std::span(key)), 0), study).first->second !=
                   study;
    });
    return rows;
}

void sortRows(Rows& rows, const ColumnData& cells, bool descending) {
    std::vector<std::size_t> alphabet(cells.levels.size());
    std::iota(alphabet.begin(), alphabet.end(), 0);
    std::ranges::sort(alphabet, {}, [&](std::size_t level) { return cells.levels[level]; });
    std::vector<double> rank(alphabet.size());
    for (std::size_t i = 0; i < alphabet.size(); ++i) {
        rank[alphabet[i]] = static_cast<double>(i);
    }

    std::vector<std::pair<double, Row>> keyed;
    keyed.reserve(rows.size());
    for (const Row row : rows) {
        const double cell = cells[row];
        if (std::isnan(cell)) {
            keyed.emplace_back(std::numeric_limits<double>::infinity(), row);
        } else {
            const double key = cells.type == ValueType::Text ? rank[static_cast<std::size_t>(cell)] : cell;
            keyed.emplace_back(descending ? -key : key, row);
        }
    }
    std::ranges::sort(keyed);
    std::ranges::transform(keyed, rows.begin(), &std::pair<double, Row>::second);
}

} // namespace tiltlab
