// Proportional control of a ball: from the motion that is wanted to the stick that gives it.
#pragma once

#include "core/rolling/navigation/route.h"
#include "core/rolling/simulation/ball.h"

namespace tiltlab::rolling {

/// A flyer's proportional gains, in 1/s: from an error of height to a climb, and from an error of climb to
/// thrust.
inline constexpr double heightGain = 3;
inline constexpr double climbGain = 6;

/// The stick for a level acceleration on ground whose normal has `downhill` as its level part. Where the tilt
/// cannot give it all, what lies across `heading` comes first; a zero heading favours nothing.
Vec2 stickFor(const BallParams& params, const BallState& ball, const Vec2& acceleration, const Vec2& downhill,
              const Vec2& heading = Vec2::Zero());

/// The acceleration that brings a ball to rest at a point `offset` away, no faster than `topSpeed`.
Vec2 toArrive(const BallParams& params, const Vec2& offset, const Vec2& velocity, double topSpeed);

/// The acceleration that keeps a ball on a line or a curve through `on`, at a speed.
Vec2 toFollow(const BallParams& params, const BallState& ball, const RoutePoint& on, double speed);

} // namespace tiltlab::rolling
