// Debian's Neverball levels, as a test for agents.
#pragma once

#include <string>
#include <vector>

namespace tiltlab::test {

struct Level {
    std::string file;
    std::string label;
    bool standsStill = false; ///< it has no moving solids and no teleporters
};

std::vector<Level> levelsWithGoals();

} // namespace tiltlab::test
