// What the solver did in a run, as a study stores it. With that, the run is played again without a search.
#pragma once

#include "core/rolling/search/search_tree.h"

namespace tiltlab::rolling {

struct Solution {
    std::int64_t framesSimulated = 0;
    int searches = 0;
    int tooSlow = 0;            ///< as in the findings of the last search
    Inputs inputs;              ///< as they were played
    std::vector<Point> reached; ///< by the first search, to a centimetre
};

/// Whole numbers, with spaces between.
std::string textOf(const Solution& solution);
/// Throws an InputError if it is damaged.
Solution readSolution(const std::string& text, const StageLayout& layout);

} // namespace tiltlab::rolling
