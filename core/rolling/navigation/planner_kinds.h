// The planners beside `grid`. Each maker is defined in the file of its name.
#pragma once

#include "core/paths/sampling_planner.h"
#include "core/rolling/navigation/planner.h"

namespace tiltlab::rolling {

/// Detour's funnel algorithm, on a navigation mesh of each island.
Polymorphic<Planner> makeNavmeshPlanner(const std::shared_ptr<const NavContext>& context);

/// A* on the visibility graph of each island's corners.
Polymorphic<Planner> makeCornerPlanner(const std::shared_ptr<const NavContext>& context);

/// Dijkstra's algorithm on the stage's own waypoints, from the one nearest to the start to the one nearest to
/// a goal. An edge counts only if the ball can roll it about as it is drawn, or can take it by links and
/// crossings.
Polymorphic<Planner> makeWaypointPlanner(const std::shared_ptr<const NavContext>& context);

/// A sampling planner that plans on in every frame, round other balls and obstacles. The first stretch of its
/// path is made fit to roll several times a second.
Polymorphic<Planner> makeRealTimePlanner(const std::shared_ptr<const NavContext>& context,
                                         paths::MakePlanner make, std::uint64_t seed);

std::vector<Column> realTimeMetrics();

/// What a box keeps a ball of this radius out of, as a real-time planner sees it.
paths::DynamicObstacle footprintOf(const Obstacle& box, double radius);

} // namespace tiltlab::rolling
