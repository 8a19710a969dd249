// Every kind of task. A new one is a file in this folder and a line in task_kinds.cpp.
#pragma once

#include "core/rolling/simulation/task.h"

namespace tiltlab::rolling {

/// In the order in which they act in a frame, and of their metrics.
std::span<const TaskKind> taskKinds();

} // namespace tiltlab::rolling
