#include "core/rolling/navigation/stick_control.h"

#include <algorithm>
#include <cmath>

namespace tiltlab::rolling {
namespace {

/// The proportional gain on errors of velocity, in 1/s.
double gainOf(const BallParams& params) {
    constexpr double highest = 7;      // 1/s
    constexpr double ofTiltRate = 0.6; // more would ring against the tilt's lag
    return std::min(highest, ofTiltRate * (1 - params.smoothing) / params.stepSeconds);
}

/// The speed at which to close a distance: what half the tilt can stop, and near the end in proportion.
double closingSpeed(const BallParams& params, double distance) {
    constexpr double slowerBy = 3; // the loop on position, than that on velocity
    return std::min(gainOf(params) / slowerBy * distance, std::sqrt(params.groundPull() * distance));
}

} // namespace

Vec2 stickFor(const BallParams& params, const BallState& ball, const Vec2& acceleration, const Vec2& downhill,
              const Vec2& heading) {
    if (params.airPull() <= 0) {
        return Vec2::Zero();
    }
    Vec2 stick = ball.onGround ? Vec2(acceleration / params.groundPull() - downhill / params.tilt)
                               : Vec2(acceleration / params.airPull());
    if (stick.norm() > 1 && !heading.isZero()) {
        // What keeps the ball from rolling back down its slope is never given up.
        constexpr double leastAlong = 0.3; // of the stick
        constexpr double mostAlong = 0.95;
        const double climb =
            std::clamp(ball.onGround ? -downhill.dot(heading) / params.tilt : 0, leastAlong, mostAlong);
        const double most = std::sqrt(1 - climb * climb);
        const double across = std::clamp(stick.dot(leftOf(heading)), -most, most);
        const double left = std::sqrt(1 - across * across);
        stick = across * leftOf(heading) + std::clamp(stick.dot(heading), -left, left) * heading;
    }
    stick = atMost(stick, 1);
    return atMost(stick + params.smoothing * (stick - ball.tilt), 1); // asking for more makes up for the lag
}

Vec2 toArrive(const BallParams& params, const Vec2& offset, const Vec2& velocity, double topSpeed) {
    return gainOf(params) *
           (std::min(topSpeed, closingSpeed(params, offset.norm())) * offset.normalized() - velocity);
}

Vec2 toFollow(const BallParams& params, const BallState& ball, const RoutePoint& on, double speed) {
    const Vec2 left = leftOf(on.heading);
    const double aside = (ball.position - on.position).head<2>().dot(left);
    const double forward = ball.velocity.head<2>().dot(on.heading);
    const double drift =
        -std::copysign(closingSpeed(params, std::abs(aside)), aside) - ball.velocity.head<2>().dot(left);
    return (gainOf(params) * (speed - forward) + params.drag * forward) * on.heading +
           (on.curvature * forward * forward + gainOf(params) * drift) * left;
}

} // namespace tiltlab::rolling
