// One run of the tactics world. Team 1 is the run's own: between two steps one of its units is to act, and
// the other teams play their turns within the steps.
#pragma once

#include "core/tactics/scenario.h"
#include "core/world/world.h"

namespace tiltlab::tactics {

/// `scenario` is that of `stage`, and `spec` holds its defaults.
std::unique_ptr<Run> startRun(const Stage& stage, const Scenario& scenario, RunSpec spec,
                              Recording* recording);

} // namespace tiltlab::tactics
