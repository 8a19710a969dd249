// Where to go next. Before a goal there may be coins to collect, or a switch to press.
#pragma once

#include "core/rolling/agents/agent.h"
#include "core/rolling/navigation/global_solver.h"

namespace tiltlab::rolling {

struct Errand {
    std::shared_ptr<const Itinerary> itinerary;
    std::optional<std::size_t> toggle; ///< the switch that it leads to
    std::optional<std::int64_t> coins; ///< that the ball holds, if it leads to one more
    std::optional<Vec3> quarry;        ///< where the ball was that it leads to

    /// Whether what it was for is done, or has moved.
    bool isOver(const Observation& seen, double radius) const;
};

Errand nextErrand(const GlobalSolver& solver, const Observation& seen, Spot start, const Setbacks& setbacks);

} // namespace tiltlab::rolling
