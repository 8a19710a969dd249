// One run of the rolling world, frame by frame, and what is measured of it.
#pragma once

#include "core/rolling/course.h"
#include "core/world/world.h"

#include <memory>
#include <vector>

namespace tiltlab::rolling {

std::vector<Outcome> runOutcomes();
std::vector<Column> runMetrics();

/// `spec` must already hold the stage's defaults. An outside control is the stick's x and y.
std::unique_ptr<Run> startRun(const Course& course, const RunSpec& spec, Recording* recording);

} // namespace tiltlab::rolling
