// The guard's use of the Smart Map: what each obstacle would cost it, and which action to take on one in its
// way.
#pragma once

#include "core/paths/space.h"
#include "core/rolling/agents/agent.h"
#include "core/rolling/tasks/obstacle_task.h"

namespace tiltlab::rolling {

class ObstacleHandler {
public:
    static Parameters parameters();
    explicit ObstacleHandler(const Settings& settings);

    /// The obstacles as a planner is to price them: by the way that the guard could roll in the time that
    /// each
    /// takes, and by the damage.
    std::vector<paths::DynamicObstacle> penalties(const Observation& obs) const;

    /// The control, while an obstacle calls for one. `path` is what lies ahead.
    std::optional<Control> handle(const Observation& obs, std::span<const paths::State> path);

private:
    paths::DynamicObstacle penaltyOf(const ObstacleState& state) const;
    std::optional<Control> fight(const Observation& obs, std::size_t index) const;
    Control clear(const Observation& obs, std::size_t index);
    std::optional<Control> closeBehind(const Observation& obs);
    Vec2 stickTo(const Observation& obs, const Vec3& place) const;

    BallParams params_;
    double timeWeight_;
    double damageWeight_;
    bool closesDoors_;
    bool defends_;
    std::optional<std::pair<std::size_t, Vec3>>
        opened_; ///< a door to close, and the side from which it was opened
};

} // namespace tiltlab::rolling
