// Where to go next. Before a goal there may be coins to collect, or a switch to press.
#pragma once

#include "core/rolling/navigation/planner.h"

namespace tiltlab::rolling {

struct Subgoal {
    std::shared_ptr<const GlobalPlan> plan;
    std::optional<std::size_t> toggle; ///< the switch that the plan leads to
    std::optional<std::int64_t> coins; ///< the coins that the ball holds, if the plan leads to one more
    std::optional<Vec3> quarry;        ///< where the moving goal was that the plan leads to

    /// Whether what the plan was for is done, or has moved.
    bool isOver(const Observation& obs, double radius) const;
};

/// Plans to the goal, or to the coin or the switch that must come first. Its plan has no legs if there is no
/// way.
Subgoal nextSubgoal(const Planner& planner, const Observation& obs, NavNode start,
                    const Blacklist& blacklist);

} // namespace tiltlab::rolling
