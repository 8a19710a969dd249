// One search of the solver: first for any way to the goal, and then for quicker ones.
#pragma once

#include "core/rolling/search/trajectory.h"

namespace tiltlab::rolling {

struct SearchLimits {
    std::int64_t frames = 0;   ///< that it may simulate in all
    std::int64_t toHasten = 0; ///< of those, on a way that is in time already
    double stick = 1;          ///< the longest with which it hastens
};

struct Findings {
    bool wins = false;
    Trajectory way;             ///< to the goal, or else as near to it as the search got
    std::vector<Point> reached; ///< a point in each cell
    int tooSlow = 0; ///< the last frame of a way that gets there after the time is up; 0 without one
};

/// From the run's present.
Findings search(Rehearsal& rehearsal, const AgentContext& agent, const SearchLimits& limits,
                RandomStream& random);

} // namespace tiltlab::rolling
