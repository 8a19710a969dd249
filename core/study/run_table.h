// The runs of one or more studies in memory, a column at a time, in the order of study and number.
#pragma once

#include "core/experiment/schema.h"

#include <compare>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

namespace tiltlab {

using Row = std::uint32_t;
using Rows = std::vector<Row>;

inline constexpr double missing = std::numeric_limits<double>::quiet_NaN();

/// A run's identity, which stays the same while its table grows.
struct RunId {
    int study = 0; ///< its position among the studies that are read as one
    std::int64_t run = 0;

    auto operator<=>(const RunId&) const = default;
};

/// A column with its cells. Every cell is a double, so that all columns are grouped, filtered and sorted
/// alike: a boolean is 0 or 1, text is an index into `levels`, and missing is NaN.
class ColumnData : public Column {
public:
    explicit ColumnData(const Column& declared);

    double operator[](Row row) const { return cells_[row]; }
    Value value(Row row) const { return decode(cells_[row]); }
    Value decode(double cell) const;

    /// The cell that stands for a value. New text becomes a new level.
    double encode(const Value& value);
    double encodeText(std::string_view text);
    void append(double cell) { cells_.push_back(cell); }

private:
    friend class RunTable;

    std::vector<double> cells_;
    std::unordered_map<std::string, double> levelIndex_;
};

class RunTable {
public:
    RunTable() = default;
    explicit RunTable(Schema schema);

    /// The studies one after another, with a `study` column of their names. A parameter that only some of
    /// them name is filled in with the value that it had in the others.
    static RunTable combine(const std::vector<std::pair<std::string, const RunTable*>>& studies);

    const Schema& schema() const { return schema_; }
    const std::vector<ColumnData>& columns() const { return columns_; }
    Row size() const { return columns_.empty() ? 0 : static_cast<Row>(columns_.front().cells_.size()); }
    Rows allRows() const;

    const ColumnData* find(std::string_view name) const { return findNamed(columns_, name); }
    /// Throws, with the nearest known name, when there is no such column.
    const ColumnData& operator[](std::string_view name) const;

    RunId id(Row row) const;
    std::optional<Row> rowOf(RunId id) const;
    bool succeeded(Row row) const;

    /// For filling: append to every column, in any order of runs, and then call `sortByRun`.
    ColumnData& edit(std::size_t index) { return columns_[index]; }
    void reserve(std::int64_t runs);
    void sortByRun();
    /// Keeps the levels, so that a cell means the same in the runs that are added next.
    void removeRuns();

private:
    void appendStudy(const std::string& name, const RunTable& study);

    Schema schema_;
    std::vector<ColumnData> columns_;
    std::size_t runColumn_ = 0;
    std::size_t outcomeColumn_ = 0;
};

} // namespace tiltlab
