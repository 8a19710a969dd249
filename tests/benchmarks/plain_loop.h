// The weight study as anyone would first write it in C++ on Bullet, to measure Tiltlab's speed against.
#pragma once

#include "core/world/world.h"

namespace tiltlab::test {

enum class Steering : std::uint8_t {
    ByRays, ///< the blend, with a rayTest for each probe
    None,   ///< a ball that circles on the spot, so that the step is all that is timed
};

/// Runs each blend of a grid with this many steps, and returns the frames that it simulated.
double runPlainLoop(const Geometry& stage, int steps, Steering steering);

} // namespace tiltlab::test
