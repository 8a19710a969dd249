// Orders settings from best to worst.
#pragma once

#include "core/study/run_table.h"

namespace tiltlab {

/// How well one setting did.
struct Standing {
    Row row = 0; ///< its first run
    std::size_t runs = 0;
    std::vector<double> scores; ///< by the ranking's metrics: a count for a rate, else a mean
    std::vector<double> order;  ///< the same, turned so that less is better and missing is worst
};

Rows successes(const RunTable& table, Rows rows);

/// The values that can make a run or a setting the best.
std::vector<double> countingCells(const RunTable& table, const Cells& metric, const Rows& rows);

/// The parameters that tell an agent's settings apart. One whose value comes from the stage is not among
/// them.
Names settingColumns(const RunTable& table, const Rows& rows);

/// The best first; ties stay in the order of their values.
std::vector<Standing> rankSettings(const RunTable& table, const Rows& rows, const Names& setting,
                                   const Names& rank);

} // namespace tiltlab
