// What a study's searches found.
#pragma once

#include "core/analysis/table.h"
#include "core/study/run_table.h"

namespace tiltlab {

bool hasSearch(const RunTable& table);

struct Trial {
    double number = 0;
    double objective = missing; ///< the mean over its runs
    Rows rows;
};

/// The trials that were the best so far when they were run, among one search's rows. One that lacks some of
/// its runs, or a value in one of them, is left out.
std::vector<Trial> recordTrials(const RunTable& table, const Rows& rows);

/// "search": each winner, with its score on fresh seeds.
Table winnersTable(const RunTable& table, const Rows& rows, double level);

} // namespace tiltlab
