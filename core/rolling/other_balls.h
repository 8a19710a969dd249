// Checks the agents of a stage's other balls, and reads their files.
#pragma once

#include "core/base/files.h"
#include "core/base/parameter.h"
#include "core/rolling/stage/stage_layout.h"

namespace tiltlab::rolling {

/// Call before a layout with other balls is run. Their files are read from `files`.
void enlistOtherBalls(StageLayout& layout, FileSource& files);

/// All that this kind of agent takes, with the stage's defaults and the names of its balls as choices.
Parameters parametersOn(const StageLayout& layout, const std::string& agent);

} // namespace tiltlab::rolling
