// Finds where moving bodies come alongside other ground, by watching them go round once.
#pragma once

#include "core/rolling/navigation/nav_data.h"

namespace tiltlab::rolling {

/// The crossings between all layers, in the order of their `from`.
std::vector<Crossing> findCrossings(const std::deque<NavLayer>& layers);

} // namespace tiltlab::rolling
