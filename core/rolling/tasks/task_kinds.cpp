#include "core/rolling/tasks/task_kinds.h"

#include "core/rolling/tasks/obstacle_task.h"
#include "core/rolling/tasks/patrol_task.h"

namespace tiltlab::rolling {

std::span<const TaskKind> taskKinds() {
    static const std::array kinds{PatrolTask::kind(), ObstacleTask::kind()};
    return kinds;
}

} // namespace tiltlab::rolling
