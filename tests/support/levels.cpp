#include "tests/support/levels.h"

#include "core/rolling/stage/neverball.h"
#include "tests/support/folder.h"

#include <algorithm>

namespace tiltlab::test {
namespace {

template <class... Numbers>
std::string packed(Numbers... numbers) {
    return (std::string(reinterpret_cast<const char*>(&numbers), sizeof numbers) + ...);
}

} // namespace

std::vector<Level> levelsWithGoals() {
    std::vector<Level> levels;
    for (const auto& [file, label, set] : rolling::installedLevels()) {
        const rolling::StageLayout layout = rolling::readLevel(bytesOf(file), file);
        const auto movesSolid = [](const rolling::Body& body) {
            return body.moves() && !body.solid->empty();
        };
        if (!layout.goals.empty()) {
            const std::ptrdiff_t moving = std::ranges::count_if(layout.bodies, movesSolid);
            levels.push_back({file, label, layout.teleporters.empty() && moving == 0, moving});
        }
    }
    return levels;
}

std::string madeUpLevel(int version, const std::vector<int>& corners) {
    const std::string unmoved = version >= 9 ? packed(-1, -1) : "";
    const auto count = static_cast<int>(corners.size());
    std::string bytes =
        "\xAFSOL" + packed(version, 0, 0, 0, 4, 0, 0, 0, 0, 0, 1, 0, 1, 1, 1, 1, 1, 1, 0, 1, 0, count) +
        packed(0.F, -3.F, 0.F, -9.F, 0.F, 9.F, 9.F, 0.F, 9.F, 0.F, 0.F, -19.F) +
        packed(16, 0, count, 0, 0, 0, 0, 0, 0) + packed(0.F, 0.F, 0.F, 1.F, 0, 1, 1, 0) +
        packed(-1, -1, 0, 0, 1, 0, 0) + packed(0.F, 0.3F, -2.F, 1, 5) + unmoved +
        packed(0.F, 0.F, -6.F, 0.75F) + unmoved + packed(5.F, 0.F, 5.F, 6.F, 0.F, 6.F, 0.5F) + unmoved +
        packed(-5.F, 0.F, 5.F, 0.5F, 0, 0.F, 0.F, 1, 0, 0) + unmoved + packed(0.F, 0.2505F, 0.F, 0.25F);
    for (const int corner : corners) {
        bytes += packed(corner);
    }
    return bytes;
}

} // namespace tiltlab::test
