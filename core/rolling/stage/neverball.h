// Neverball's levels as stages.
#pragma once

#include "core/rolling/stage/stage_layout.h"
#include "core/world/world.h"

namespace tiltlab::rolling {

/// `fileName` is for messages.
StageLayout readLevel(std::string_view bytes, const std::string& fileName);

/// The levels of Debian's packages, if they are installed, labelled by set and stem.
std::vector<InstalledStage> installedLevels();

} // namespace tiltlab::rolling
