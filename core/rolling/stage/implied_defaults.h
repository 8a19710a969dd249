// Defaults that follow from other parameters: Neverball's rules bring their own tilt, step and coins, and a
// level's time limit is so many frames at the run's step.
#pragma once

#include "core/base/parameter.h"
#include "core/rolling/stage/stage_layout.h"

namespace tiltlab::rolling {

/// The parameters whose defaults follow from this one, on this stage.
Names dependentsOf(const StageLayout& layout, const std::string& name);

/// Adds the stage's own defaults to `settings`, and then those that follow from all of that.
void addStageDefaults(Settings& settings, const StageLayout& layout);

} // namespace tiltlab::rolling
