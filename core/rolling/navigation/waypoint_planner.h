// Follows the graph that was placed by hand in the stage.
#pragma once

#include "core/rolling/navigation/legs.h"

namespace tiltlab::rolling {

/// From the waypoint that is nearest to the start to the one that is nearest to a goal. An edge counts only
/// if the ball can roll it about as it is drawn, or can take it by leaps and crossings.
std::vector<Leg> legsByWaypoints(const LegSearch& search, Spot start, const Goals& goals,
                                 const std::string& ballClass);

} // namespace tiltlab::rolling
