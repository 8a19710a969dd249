// A table as a paper has it: chosen columns under titles, an estimate and its interval in one cell, no more
// digits than the precision bears, and p values as people write them.
#pragma once

#include "core/analysis/table.h"
#include "core/study/run_table.h"
#include "core/world/titles.h"

namespace tiltlab {

/// With only these columns, in this order. An estimate brings its interval along. Throws on an unknown name.
Table withColumns(const Table& table, const Names& columns);

/// Those that can be chosen: all but the ends of intervals.
Names paperColumnsOf(const Table& table);

/// Its cells are all text. Without `columns` it has the table's brief ones. `runs` are those that it is
/// about.
Table forPaper(const Table& table, const RunTable& runs, const Titles& titles, const Names& columns = {});

/// "0.12 [0.05, 0.19]"
std::string estimateText(double value, double low, double high);
/// "p = 0.003" or "p < 0.001"
std::string pPhrase(double p);

} // namespace tiltlab
