// Splitting runs by the values of columns.
#pragma once

#include "core/study/run_table.h"
#include "core/world/titles.h"

#include <vector>

namespace tiltlab {

struct Group {
    std::vector<double> key; ///< a cell for each of the columns
    Rows rows;               ///< in the order in which they were given
};

/// Groups ascend by their keys: text in its levels' order, and missing last. With no columns there is one
/// group, unless there are no rows.
std::vector<Group> groupRows(const RunTable& table, const Rows& rows, const Names& columns);

/// Stage and agent, after `study` where there is one.
Names blockColumns(const RunTable& table);

/// The stages' variables that vary among these runs.
Names variantColumns(const RunTable& table, const Rows& rows);
std::vector<Value> valuesOf(const RunTable& table, const Names& columns, Row row);

/// A run's values in these columns, with commas between, as a user names them.
std::string nameOf(const RunTable& table, const Names& columns, Row row);
/// The same in words.
std::string phraseOf(const RunTable& table, const Names& columns, Row row, const Titles& titles);
/// What can be given a title: the columns, and their values that are text.
Names titleNames(const RunTable& table);

/// Throws unless the column holds numbers. Without a name, it is the first that ranks settings.
const ColumnData& metricOrDefault(const RunTable& table, const std::string& name);
/// Those that hold numbers.
Names numericMetrics(const RunTable& table);
/// Those that are shown unless others are asked for: the rates, the others, or all.
Names headlineMetrics(const RunTable& table, std::optional<bool> rates = {});

/// The metrics that decide the best setting: these, checked, or without any, the study's own.
Names rankingOf(const RunTable& table, const Names& rank);

/// The different cells, ascending, without missing ones.
std::vector<double> distinctCells(const ColumnData& cells, const Rows& rows);
/// The cells that are not missing, in the rows' order.
std::vector<double> presentCells(const ColumnData& cells, const Rows& rows);
/// Whether there are two different cells that are not missing.
bool varies(const ColumnData& cells, const Rows& rows);

/// Whether every run has its seed. Imported ones may not, and are then not known to share any noise.
bool haveSeeds(const RunTable& table, const Rows& rows);

/// The rows without those that repeat an earlier one's run from another study: the same setting, seed and
/// results.
Rows countedOnce(const RunTable& table, Rows rows);

/// Orders rows by a column as a reader expects: text by its letters, and missing last in either direction.
void sortRows(Rows& rows, const ColumnData& cells, bool descending);

} // namespace tiltlab
