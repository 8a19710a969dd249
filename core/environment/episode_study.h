// Episodes as a study of the kind `recorded`, which replays and verifies like any other.
#pragma once

#include "core/environment/episode.h"

namespace tiltlab {

/// Replaces the file in one step. Throws, and leaves it, if any run would not have its episode's hash. A
/// seed's second episode goes to a second agent, and so on, since a file of controls has one run for each
/// seed.
void storeEpisodes(const std::shared_ptr<const Environment>& environment,
                   std::span<const EpisodeState> episodes, const std::string& label, const Path& study);

} // namespace tiltlab
