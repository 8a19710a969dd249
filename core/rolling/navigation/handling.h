// From the motion that is wanted to the stick that gives it.
#pragma once

#include "core/rolling/ball.h"
#include "core/rolling/navigation/route.h"

namespace tiltlab::rolling {

/// The stick for a level acceleration on ground that leans so. Where the tilt cannot give it all, what lies
/// across `heading` comes first; a zero heading favours nothing.
Vec2 stickFor(const Abilities& can, const BallState& ball, const Vec2& acceleration, const Vec2& lean,
              const Vec2& heading = Vec2::Zero());

/// The acceleration that brings a ball to rest at a point `offset` away, no faster than `topSpeed`.
Vec2 toArrive(const Abilities& can, const Vec2& offset, const Vec2& velocity, double topSpeed);

/// The acceleration that keeps a ball on a line or a curve through `on`, at a speed.
Vec2 toFollow(const Abilities& can, const BallState& ball, const RoutePoint& on, double speed);

} // namespace tiltlab::rolling
