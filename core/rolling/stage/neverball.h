// Neverball's levels as stages.
#pragma once

#include "core/rolling/stage/stage_layout.h"
#include "core/world/world.h"

namespace tiltlab::rolling {

/// Without its textures. `fileName` is for messages.
StageLayout readLevel(std::string_view bytes, const std::string& fileName);
/// With the textures that lie where the game has them, in the folder `textures` beside the level's own.
StageLayout readLevel(const std::string& path, FileSource& files);

/// The levels of Debian's packages, if they are installed, labelled by set and stem.
std::vector<InstalledStage> installedLevels();

} // namespace tiltlab::rolling
