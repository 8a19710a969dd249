#include "tests/support/levels.h"

#include "core/rolling/stage/neverball.h"
#include "tests/support/folder.h"

#include <algorithm>

namespace tiltlab::test {

std::vector<Level> levelsWithGoals() {
    std::vector<Level> levels;
    for (const auto& [file, label] : rolling::installedLevels()) {
        const rolling::StageLayout layout = rolling::readLevel(bytesOf(file), file);
        const auto movesSolid = [](const rolling::Body& body) {
            return body.moves() && !body.solid->empty();
        };
        if (!layout.goals.empty()) {
            levels.push_back(
                {file, label, layout.teleporters.empty() && std::ranges::none_of(layout.bodies, movesSolid)});
        }
    }
    return levels;
}

} // namespace tiltlab::test
