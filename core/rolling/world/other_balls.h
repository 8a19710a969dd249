// Checks the agents of a stage's other balls, and reads their files.
#pragma once

#include "core/base/files.h"
#include "core/base/parameter.h"
#include "core/rolling/stage/stage_layout.h"

namespace tiltlab::rolling {

/// Call before a layout with other balls is run. Their files are read from `files`.
void enlistOtherBalls(StageLayout& layout, FileSource& files);

} // namespace tiltlab::rolling
