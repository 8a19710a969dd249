// One run of the rolling world: a simulation, with an agent for each of its balls.
#pragma once

#include "core/rolling/simulation/stage_assets.h"
#include "core/world/world.h"

#include <memory>

namespace tiltlab::rolling {

/// `assets` are those of `stage`, and `spec` holds its defaults.
std::unique_ptr<Run> startRun(const Stage& stage, const StageAssets& assets, RunSpec spec,
                              Recording* recording);

} // namespace tiltlab::rolling
