// A path over one island, made fit to roll: smoothed into curves, and with a speed for every point.
#pragma once

#include "core/rolling/navigation/walkable_grid.h"
#include "core/rolling/simulation/ball.h"

#include <algorithm>

namespace tiltlab::rolling {

struct RoutePoint {
    Vec3 position = Vec3::Zero();
    Node node = noNode;
    double along = 0; ///< level distance from the first point
    Vec2 heading = Vec2::UnitY();
    double curvature = 0; ///< in 1/m, positive to the left
    double speed = 0;     ///< the highest speed from which all that lies ahead can be taken
    bool swept = false;   ///< a moving body passes through this point at some time
};

/// The least speed that is planned anywhere but at a route's end, in m/s.
inline constexpr double crawlSpeed = 0.6;

using Route = std::vector<RoutePoint>;

/// The first point that is this far along, or the last.
inline const RoutePoint& pointAlong(const Route& route, double along) {
    return *std::min(std::ranges::lower_bound(route, along, {}, &RoutePoint::along), route.end() - 1);
}

/// Smooths a path by least squares on its bends, while it keeps `margin` from boundaries wherever it can. No
/// point moves aside by much more than `freedom`. Nodes of `path` that do not see each other are joined by
/// A*.
Route shapeRoute(const WalkableGrid& grid, const std::vector<Node>& path, double margin, double freedom);

struct Pace {
    double effort = 0;    ///< the fraction of the tilt that is planned with; the rest is for mending errors
    double topSpeed = 0;  ///< m/s
    double edgeSpeed = 0; ///< the m/s that each metre from an edge allows
};

/// Gives each point its speed, by a backward pass from the end, where the speed is at most `endSpeed`.
void planSpeeds(Route& route, const WalkableGrid& grid, const BallParams& params, const Pace& pace,
                double endSpeed);

} // namespace tiltlab::rolling
