// Neverball levels: Debian's, as a test for agents, and made-up ones.
#pragma once

#include <string>
#include <vector>

namespace tiltlab::test {

struct Level {
    std::string file;
    std::string label;
    bool standsStill = false; ///< it has no moving solids and no teleporters
    std::ptrdiff_t movingSolids = 0;
};

std::vector<Level> levelsWithGoals();

/// The bytes of a .sol file: a tetrahedron with a level top under the ball, a coin, a goal, a switch and a
/// teleporter. `corners` are the tetrahedron's, as numbers of the file's four vertices.
std::string madeUpLevel(int version, const std::vector<int>& corners = {0, 1, 2, 3});

} // namespace tiltlab::test
