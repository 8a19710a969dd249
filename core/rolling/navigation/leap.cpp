#include "core/rolling/navigation/leap.h"

#include "core/rolling/navigation/handling.h"

#include <cmath>

namespace tiltlab::rolling {

bool Leaper::failed() const {
    return stalled_ > 0.7 || sinceTakeOff_ > 12;
}

Vec2 Leaper::leanAt(const BallState& ball, Node node) const {
    return node != noNode ? Vec2((*terrain_)[node].lean.cast<double>()) : Vec2(ball.groundNormal.head<2>());
}

/// The steady acceleration with which it comes down on the target.
Vec2 Leaper::glide(const BallState& ball) const {
    const double down = can_.gravity * std::sqrt(1 - can_.tilt * can_.tilt * ball.tilt.squaredNorm() / 2);
    const double rise = ball.velocity.z();
    const double spare = rise * rise + 2 * down * (ball.position.z() - leap_.target.z());
    const double seconds = std::max(0.15, (rise + std::sqrt(std::max(spare, 0.0))) / down);
    const Vec2 miss = (leap_.target - ball.position - seconds * ball.velocity).head<2>();
    return 3 * miss / (seconds * seconds); // 2 would just do; more mends it early, and leaves a reserve
}

Control Leaper::fly(const BallState& ball) const {
    const Vec2 offset = (leap_.target - ball.position).head<2>();
    const bool over = offset.norm() < 2 * can_.radius + 0.2 * ball.velocity.head<2>().norm();
    const double height =
        over && leap_.landing != noNode ? leap_.target.z() - can_.radius : leap_.crest + can_.radius;
    const double climb = std::clamp(3 * (height - ball.position.z()), -2.0, 6.0);
    const double down = can_.gravity * std::sqrt(1 - can_.tilt * can_.tilt * ball.tilt.squaredNorm());
    return {
        stickFor(can_, ball, toArrive(can_, offset, ball.velocity.head<2>(), 3 * leap_.speed), Vec2::Zero()),
        (down + 6 * (climb - ball.velocity.z())) / can_.thrust};
}

Control Leaper::control(const BallState& ball) {
    const bool byDevice = leap_.means == Leap::Means::JumpPad || leap_.means == Leap::Means::Teleporter;
    const bool flung = last_ && ((ball.position - last_->position).norm() >
                                     can_.radius + last_->velocity.norm() * can_.stepSeconds ||
                                 (ball.velocity - last_->velocity).norm() > 1);
    const double past = (ball.position - leap_.brink).head<2>().dot(leap_.heading);
    const bool takesOff = !tookOff_ && (past >= -leap_.early || (byDevice && flung));
    tookOff_ = tookOff_ || takesOff;
    last_ = ball;

    const Node under = terrain_->nearest(ball.position, can_.radius);
    const bool there = tookOff_ && under != noNode &&
                       terrain_->islandOf(under) == terrain_->islandOf(leap_.landing) &&
                       (!byDevice || sinceTakeOff_ > 0.1);
    const double speed = ball.velocity.norm();
    sinceTakeOff_ += tookOff_ ? can_.stepSeconds : 0;
    stalled_ = speed < 0.2 ? stalled_ + can_.stepSeconds : 0;
    grounded_ = there && ball.onGround ? grounded_ + can_.stepSeconds : 0;
    landed_ = grounded_ > 0.1 && speed * speed < 0.3 + can_.groundPull() * terrain_->room(under) / 2;

    const Vec2 offset = (leap_.target - ball.position).head<2>();
    if (there) {
        const Vec2 wanted = toArrive(can_, offset, ball.velocity.head<2>(), 1);
        return {stickFor(can_, ball, wanted, leanAt(ball, under))};
    }
    const bool lifts = tookOff_ && leap_.means == Leap::Means::Lift;
    if (lifts && can_.kind == BallClass::Flyer) {
        return fly(ball);
    }
    const double hop = lifts && sinceTakeOff_ < 0.15 ? 1 : 0;
    if (tookOff_ && !ball.onGround) {
        return {stickFor(can_, ball, glide(ball), Vec2::Zero()), hop};
    }
    RoutePoint line{.position = leap_.brink, .heading = leap_.heading};
    if (tookOff_ && (byDevice || offset.dot(leap_.heading) < 0)) {
        line = {.position = leap_.target, .heading = offset.normalized()};
    }
    return {stickFor(can_, ball, toFollow(can_, ball, line, leap_.speed), leanAt(ball, under), line.heading),
            hop};
}

} // namespace tiltlab::rolling
