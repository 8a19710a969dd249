// Finds where moving bodies come alongside other ground, by watching them go round once.
#pragma once

#include "core/rolling/navigation/atlas.h"

namespace tiltlab::rolling {

/// In the order of their `from`.
std::vector<Crossing> findCrossings(const std::deque<Deck>& decks);

} // namespace tiltlab::rolling
