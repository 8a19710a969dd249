#include "core/study/run_table.h"

#include "core/base/error.h"
#include "core/base/parallel.h"

#include <boost/sort/pdqsort/pdqsort.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <ranges>

namespace tiltlab {
namespace {

Schema combinedSchema(const std::vector<std::pair<std::string, const RunTable*>>& studies) {
    Schema schema{.ranking = studies.front().second->schema().ranking};
    schema.columns.push_back(
        {.name = column::study, .role = Role::Identity, .type = ValueType::Text, .help = "The run's study"});
    for (const auto& [name, table] : studies) {
        schema.columns.front().levels.push_back(name);
        for (const Column& declared : table->schema().columns) {
            if (findNamed(schema.columns, declared.name) == nullptr) {
                schema.columns.push_back(declared);
            }
        }
        for (const Outcome& outcome : table->schema().outcomes) {
            if (findNamed(schema.outcomes, outcome.name) == nullptr) {
                schema.outcomes.push_back(outcome);
            }
        }
        if (schema.weights.empty()) {
            schema.weights = table->schema().weights;
        }
    }
    std::ranges::stable_sort(schema.columns, {}, &Column::role);
    return schema;
}

} // namespace

ColumnData::ColumnData(const Column& declared) : Column(declared) {
    levels.clear();
    for (const std::string& level : declared.levels) {
        encodeText(level);
    }
}

Value ColumnData::decode(double cell) const {
    if (std::isnan(cell)) {
        return {};
    }
    if (type == ValueType::Text) {
        return levels[static_cast<std::size_t>(cell)];
    }
    return type == ValueType::Boolean ? Value(cell != 0) : Value(cell);
}

double ColumnData::encode(const Value& value) {
    if (isMissing(value)) {
        return missing;
    }
    if (type == ValueType::Text) {
        return encodeText(toText(value));
    }
    if (const auto* flag = std::get_if<bool>(&value)) {
        return *flag ? 1 : 0;
    }
    const auto* number = std::get_if<double>(&value);
    return number != nullptr ? *number : missing;
}

double ColumnData::encodeText(std::string_view text) {
    // Most columns have a few levels, which are quicker to compare than to hash.
    if (constexpr std::size_t few = 8; levels.size() <= few) {
        if (const auto known = std::ranges::find(levels, text); known != levels.end()) {
            return static_cast<double>(known - levels.begin());
        }
    }
    const auto [entry, isNew] =
        levelIndex_.try_emplace(std::string(text), static_cast<double>(levels.size()));
    if (isNew) {
        levels.emplace_back(text);
    }

    return entry->second;
}

RunTable::RunTable(Schema schema) : schema_(std::move(schema)) {
    for (Column declared : schema_.columns) {
        if (declared.name == column::outcome) {
            declared.levels = namesOf(schema_.outcomes); // so that a cell is an index into the outcomes
        }
        columns_.emplace_back(declared);
    }
    runColumn_ = &(*this)[column::run] - columns_.data();
    outcomeColumn_ = &(*this)[column::outcome] - columns_.data();
}

RunTable RunTable::combine(const std::vector<std::pair<std::string, const RunTable*>>& studies) {
    RunTable all(combinedSchema(studies));
    for (const auto& [name, study] : studies) {
        all.appendStudy(name, *study);
    }
    return all;
}

void RunTable::appendStudy(const std::string& name, const RunTable& study) {
    for (ColumnData& target : columns_) {
        const ColumnData* source = study.find(target.name);
        if (source != nullptr) {
            for (const std::string& level : source->levels) {
                target.encodeText(level); // keeps their order, also before any run has them
            }
        }
        for (Row row = 0; row < study.size(); ++row) {
            if (source != nullptr) {
                target.append(target.encode(source->value(row)));
            } else if (target.role == Role::Parameter && !study.schema_.imported()) {
                const Settings& values = study.schema_.blockOf(study.id(row).run).values;
                const auto found = values.find(target.name);
                target.append(found != values.end() ? target.encode(found->second) : missing);
            } else {
                target.append(target.name == column::study ? target.encodeText(name) : missing);
            }
        }
    }
}

Rows RunTable::allRows() const {
    Rows rows(size());
    std::iota(rows.begin(), rows.end(), 0);
    return rows;
}

const ColumnData& RunTable::operator[](std::string_view name) const {
    const ColumnData* found = find(name);
    if (found == nullptr) {
        throw InputError(unknownName("column", name, namesOf(columns_)));
    }
    return *found;
}

RunId RunTable::id(Row row) const {
    const bool combined = runColumn_ > 0; // only `study` comes before `run`
    return {combined ? static_cast<int>(columns_.front()[row]) : 0,
            static_cast<std::int64_t>(columns_[runColumn_][row])};
}

std::optional<Row> RunTable::rowOf(RunId id) const {
    const auto rows = std::views::iota(Row{0}, size());
    const auto found = std::ranges::lower_bound(rows, id, {}, [this](Row row) { return this->id(row); });
    return found != rows.end() && this->id(*found) == id ? std::optional(*found) : std::nullopt;
}

bool RunTable::succeeded(Row row) const {
    const double outcome = columns_[outcomeColumn_][row];
    return outcome < static_cast<double>(schema_.outcomes.size()) &&
           schema_.outcomes[static_cast<std::size_t>(outcome)].success;
}

void RunTable::removeRuns() {
    for (ColumnData& cells : columns_) {
        cells.cells_.clear();
    }
}

void RunTable::reserve(std::int64_t runs) {
    for (ColumnData& cells : columns_) {
        cells.cells_.reserve(runs);
    }
}

void RunTable::sortByRun() {
    std::vector<std::pair<double, Row>> order(size());
    for (Row row = 0; row < size(); ++row) {
        order[row] = {columns_[runColumn_][row], row};
    }
    const auto byRun = [](const auto& a, const auto& b) { return a.first < b.first; };
    // Usually a sorted table has gained a few runs.
    const auto unsorted = std::ranges::is_sorted_until(order, byRun);
    if (unsorted == order.end()) {
        return;
    }
    boost::sort::pdqsort_branchless(unsorted, order.end(), byRun);
    std::ranges::inplace_merge(order, unsorted, byRun);

    constexpr Row worthAThread = 100'000;
    const int threads = size() < worthAThread ? 1 : 2;
    inParallel(threads, threads, [&](std::int64_t first) {
        std::vector<double> spare; // fresh memory for each column would cost more than the sorting
        for (auto column = static_cast<std::size_t>(first); column < columns_.size(); column += threads) {
            ColumnData& cells = columns_[column];
            spare.resize(order.size());
            std::ranges::transform(order, spare.begin(),
                                   [&](const auto& entry) { return cells[entry.second]; });
            cells.cells_.swap(spare);
        }
        return true;
    });
}

} // namespace tiltlab
