// A way over one island, made fit to roll: eased into curves, and with a speed for every point.
#pragma once

#include "core/rolling/ball.h"
#include "core/rolling/navigation/terrain.h"

#include <algorithm>

namespace tiltlab::rolling {

struct RoutePoint {
    Vec3 position = Vec3::Zero();
    Node node = noNode;
    double along = 0; ///< level distance from the first point
    Vec2 heading = Vec2::UnitY();
    double curvature = 0; ///< positive to the left
    double speed = 0;     ///< the highest from which all that lies ahead can be taken
    bool swept = false;   ///< at some time, by a body that moves
};

using Route = std::vector<RoutePoint>;

/// The first point that is this far along, or the last.
inline const RoutePoint& pointAlong(const Route& route, double along) {
    return *std::min(std::ranges::lower_bound(route, along, {}, &RoutePoint::along), route.end() - 1);
}

/// Bends a way as little as it can, while it keeps `margin` from rims wherever there is room for that. No
/// point moves aside by much more than `freedom`. Nodes of `way` that do not see each other are joined by A*.
Route shapeRoute(const Terrain& terrain, const std::vector<Node>& way, double margin, double freedom);

struct Pace {
    double effort = 0; ///< the share of the tilt that is planned with; the rest is for mending errors
    double topSpeed = 0;
    double edgeSpeed = 0; ///< what each metre from an edge allows
};

/// Works back from the end, where the speed is at most `endSpeed`.
void planSpeeds(Route& route, const Terrain& terrain, const Abilities& can, const Pace& pace,
                double endSpeed);

} // namespace tiltlab::rolling
