// Compares groups of runs pair by pair. A repeat is the unit: the runs of one repeat share their noise, so
// they count once, by their mean.
#pragma once

#include "core/analysis/difference.h"
#include "core/analysis/table.h"
#include "core/world/titles.h"

namespace tiltlab {

struct Comparison {
    Difference difference;
    std::array<double, 2> means{};
    std::array<std::size_t, 2> repeats{};
    std::string declined; ///< why there is no test
};

/// Paired where the two share the seeds of at least half the repeats of the smaller; others are then left
/// out.
Comparison compareRuns(const RunTable& table, const Rows& a, const Rows& b, const ColumnData& metric,
                       double level);

struct CompareOptions {
    std::string metric;          ///< by default, the first that ranks settings
    Names by{column::agent};     ///< whose values are compared
    std::optional<Names> within; ///< kept apart; by default study, stage and agent, unless they are compared
    double level = 0.95;
    std::string baseline; ///< a value of `by`; if there is one, each other is compared with that alone
};

/// A row for each pair. Throws, saying why, when none can be tested.
Table compare(const RunTable& table, const Rows& rows, const CompareOptions& options,
              const Titles& titles = {});

} // namespace tiltlab
