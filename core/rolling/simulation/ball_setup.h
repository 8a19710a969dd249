// Which balls a run has, and the settings and the seed of each.
#pragma once

#include "core/rolling/simulation/stage_assets.h"
#include "core/world/run.h"

namespace tiltlab::rolling {

/// The number of the ball whose run it is. The stage's other balls follow, group by group.
inline constexpr std::size_t player = 0;

struct BallSetup {
    const OtherBalls* group = nullptr; ///< null for the player
    std::shared_ptr<const Settings> settings;
    std::uint64_t seed = 0;
    Point start; ///< with its jitter
};

/// Fills in what `settings` lacks: first with the defaults of the agent's file, and then with the stage's.
/// The file's own parameters move to their `fileSettingName`, so that none is taken for a built-in one of the
/// same name.
Settings withDefaults(Settings settings, const AgentFile* file, const StageLayout& layout);
std::string fileSettingName(const Parameter& own);

/// By their numbers. `spec` holds the stage's defaults.
std::vector<BallSetup> ballsOf(const StageAssets& assets, const RunSpec& spec);

/// The number of the first ball of one of the layout's groups.
std::size_t firstBallOf(const StageLayout& layout, std::size_t group);

} // namespace tiltlab::rolling
