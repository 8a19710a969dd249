// One run of the rolling world, frame by frame.
#pragma once

#include "core/rolling/course.h"
#include "core/world/world.h"

#include <memory>

namespace tiltlab::rolling {

/// `spec` must already hold the stage's defaults. An outside control is the stick's x and y, and perhaps the
/// lift.
std::unique_ptr<Run> startRun(const Course& course, const RunSpec& spec, Recording* recording);

} // namespace tiltlab::rolling
