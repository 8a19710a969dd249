#include "core/rolling/navigation/handling.h"

#include <algorithm>
#include <cmath>

namespace tiltlab::rolling {
namespace {

/// In 1/s: how fast errors of velocity are mended. More would ring against the tilt's lag.
double gainOf(const Abilities& can) {
    return std::min(7.0, 0.6 * (1 - can.smoothing) / can.stepSeconds);
}

/// The speed at which to close a distance: what half the tilt can stop, and near the end in proportion.
double closingSpeed(const Abilities& can, double distance) {
    return std::min(gainOf(can) / 3 * distance, std::sqrt(can.groundPull() * distance));
}

} // namespace

Vec2 stickFor(const Abilities& can, const BallState& ball, const Vec2& acceleration, const Vec2& lean,
              const Vec2& heading) {
    if (can.airPull() <= 0) {
        return Vec2::Zero();
    }
    Vec2 stick = ball.onGround ? Vec2(acceleration / can.groundPull() - lean / can.tilt)
                               : Vec2(acceleration / can.airPull());
    if (stick.norm() > 1 && !heading.isZero()) {
        // What keeps the ball from rolling back down its slope is never given up.
        const double climb = std::clamp(ball.onGround ? -lean.dot(heading) / can.tilt : 0, 0.3, 0.95);
        const double most = std::sqrt(1 - climb * climb);
        const double across = std::clamp(stick.dot(leftOf(heading)), -most, most);
        const double left = std::sqrt(1 - across * across);
        stick = across * leftOf(heading) + std::clamp(stick.dot(heading), -left, left) * heading;
    }
    stick = atMost(stick, 1);
    return atMost(stick + can.smoothing * (stick - ball.tilt), 1); // asking for more makes up for the lag
}

Vec2 toArrive(const Abilities& can, const Vec2& offset, const Vec2& velocity, double topSpeed) {
    return gainOf(can) *
           (std::min(topSpeed, closingSpeed(can, offset.norm())) * offset.normalized() - velocity);
}

Vec2 toFollow(const Abilities& can, const BallState& ball, const RoutePoint& on, double speed) {
    const Vec2 left = leftOf(on.heading);
    const double aside = (ball.position - on.position).head<2>().dot(left);
    const double forward = ball.velocity.head<2>().dot(on.heading);
    const double drift =
        -std::copysign(closingSpeed(can, std::abs(aside)), aside) - ball.velocity.head<2>().dot(left);
    return (gainOf(can) * (speed - forward) + can.drag * forward) * on.heading +
           (on.curvature * forward * forward + gainOf(can) * drift) * left;
}

} // namespace tiltlab::rolling
