// Whether one factor's effect depends on another, as in "braking helps only on narrow bridges".
#pragma once

#include "core/analysis/table.h"
#include "core/study/run_table.h"
#include "core/world/titles.h"

namespace tiltlab {

struct InteractionOptions {
    std::string metric;   ///< by default, the first that ranks settings
    std::string by;       ///< the factor whose effect is in question
    std::string across;   ///< the factor on which that may depend
    std::string baseline; ///< the value of `by` that the others are set against; by default its first
    double level = 0.95;
};

/// "interaction" is the F test of a two-way analysis of variance, in which each repeat meets every pair of
/// values, with the correction of Greenhouse and Geisser. "effects" has the effect of `by` at each value of
/// `across`. All other parameters are pooled. Throws, saying why, when there is nothing to test.
std::vector<Table> interaction(const RunTable& table, const Rows& rows, const InteractionOptions& options,
                               const Titles& titles = {});

} // namespace tiltlab
