// Makes a way quicker. It goes along the way in short stretches, keeps the earliest arrivals of several kinds
// at each, and tries from those to follow the way faster, to cut its corners, or to skip its detours.
#pragma once

#include "core/base/random.h"
#include "core/rolling/search/trajectory.h"

namespace tiltlab::rolling {

struct RaceLimits {
    std::int64_t frames = 0; ///< about as many as it is to simulate
    std::int64_t until = 0;  ///< the rehearsal's count of frames at which it stops
    double stick = 1;        ///< the longest that it uses
};

/// One pass along inputs that win from the tree's root. Returns fewer that do, or else the same.
Inputs race(SearchTree& tree, const Inputs& way, const RaceLimits& limits, RandomStream& random);

} // namespace tiltlab::rolling
