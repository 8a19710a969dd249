// What a study's searches found.
#pragma once

#include "core/analysis/table.h"
#include "core/base/pareto.h"
#include "core/study/run_table.h"

namespace tiltlab {

/// Whether its searches have several objectives.
bool hasFront(const RunTable& table);
/// The columns that tell searches apart.
Names searchColumns(const RunTable& table);

struct Trial {
    double number = 0;
    Costs costs; ///< the mean of each objective over its runs, negated where more is better
    Rows rows;
};

/// Those among one search's rows, in order. One that lacks some of its runs, or a value in one of them, is
/// left out.
std::vector<Trial> wholeTrials(const RunTable& table, const Rows& rows);

/// "search": each winner, with its score on fresh seeds.
Table winnersTable(const RunTable& table, const Rows& rows, double level);

} // namespace tiltlab
