#include "core/rolling/navigation/off_mesh_link.h"

#include "core/rolling/navigation/stick_control.h"

#include <cmath>

namespace tiltlab::rolling {

bool LinkFollower::failed() const {
    constexpr double longestStall = 0.7; // s
    constexpr double longestFlight = 12; // s
    return stalled_ > longestStall || sinceTakeOff_ > longestFlight;
}

Vec2 LinkFollower::downhillAt(const BallState& ball, Node node) const {
    return node != noNode ? Vec2((*grid_)[node].downhill.cast<double>()) : Vec2(ball.groundNormal.head<2>());
}

/// Zero-effort-miss guidance: the level acceleration with which the ball comes down on the target.
Vec2 LinkFollower::glide(const BallState& ball) const {
    constexpr double navigationGain = 3;   // 2 would just do; more mends a miss early, and leaves a reserve
    constexpr double leastTimeToGo = 0.15; // s
    const double down =
        params_.gravity * std::sqrt(1 - params_.tilt * params_.tilt * ball.tilt.squaredNorm() / 2);
    const double rise = ball.velocity.z();
    const double spare = rise * rise + 2 * down * (ball.position.z() - link_.target.z());
    const double seconds = std::max(leastTimeToGo, (rise + std::sqrt(std::max(spare, 0.0))) / down);
    const Vec2 miss = (link_.target - ball.position - seconds * ball.velocity).head<2>();
    return navigationGain * miss / (seconds * seconds);
}

Control LinkFollower::fly(const BallState& ball) const {
    constexpr double descentLead = 0.2; // s before it is over the target
    constexpr double fastestSink = 2;   // m/s
    constexpr double fastestClimb = 6;  // m/s
    constexpr double cruise = 3;        // times the speed of the run-up
    const Vec2 offset = (link_.target - ball.position).head<2>();
    const bool over = offset.norm() < 2 * params_.radius + descentLead * ball.velocity.head<2>().norm();
    const double height =
        over && link_.landing != noNode ? link_.target.z() - params_.radius : link_.crest + params_.radius;
    const double climb = std::clamp(heightGain * (height - ball.position.z()), -fastestSink, fastestClimb);
    const double down =
        params_.gravity * std::sqrt(1 - params_.tilt * params_.tilt * ball.tilt.squaredNorm());
    return {stickFor(params_, ball, toArrive(params_, offset, ball.velocity.head<2>(), cruise * link_.speed),
                     Vec2::Zero()),
            (down + climbGain * (climb - ball.velocity.z())) / params_.thrust};
}

Control LinkFollower::control(const BallState& ball) {
    constexpr double leavingDevice = 0.1;    // s, in which the ball is still where the device took it from
    constexpr double stallSpeed = 0.2;       // m/s
    constexpr double settling = 0.1;         // s on the far island
    constexpr double safeSpeedSquared = 0.3; // m²/s², with no clearance to brake in
    constexpr double hopPress = 0.15;        // s for which the lift is held
    const bool byDevice =
        link_.means == OffMeshLink::Means::JumpPad || link_.means == OffMeshLink::Means::Teleporter;
    const bool flung = last_ && ((ball.position - last_->position).norm() >
                                     params_.radius + last_->velocity.norm() * params_.stepSeconds ||
                                 (ball.velocity - last_->velocity).norm() > 1);
    const double past = (ball.position - link_.brink).head<2>().dot(link_.heading);
    const bool takesOff = !tookOff_ && (past >= -link_.early || (byDevice && flung));
    tookOff_ = tookOff_ || takesOff;
    last_ = ball;

    const Node under = grid_->nearest(ball.position, params_.radius);
    const bool there = tookOff_ && under != noNode &&
                       grid_->islandOf(under) == grid_->islandOf(link_.landing) &&
                       (!byDevice || sinceTakeOff_ > leavingDevice);
    const double speed = ball.velocity.norm();
    sinceTakeOff_ += tookOff_ ? params_.stepSeconds : 0;
    stalled_ = speed < stallSpeed ? stalled_ + params_.stepSeconds : 0;
    grounded_ = there && ball.onGround ? grounded_ + params_.stepSeconds : 0;
    landed_ = grounded_ > settling &&
              speed * speed < safeSpeedSquared + params_.groundPull() * grid_->clearance(under) / 2;

    const Vec2 offset = (link_.target - ball.position).head<2>();
    if (there) {
        const Vec2 wanted = toArrive(params_, offset, ball.velocity.head<2>(), 1);
        return {stickFor(params_, ball, wanted, downhillAt(ball, under))};
    }
    const bool lifts = tookOff_ && link_.means == OffMeshLink::Means::Lift;
    if (lifts && params_.kind == BallClass::Flyer) {
        return fly(ball);
    }
    const double hop = lifts && sinceTakeOff_ < hopPress ? 1 : 0;
    if (tookOff_ && !ball.onGround) {
        return {stickFor(params_, ball, glide(ball), Vec2::Zero()), hop};
    }
    RoutePoint line{.position = link_.brink, .heading = link_.heading};
    if (tookOff_ && (byDevice || offset.dot(link_.heading) < 0)) {
        line = {.position = link_.target, .heading = offset.normalized()};
    }
    return {stickFor(params_, ball, toFollow(params_, ball, line, link_.speed), downhillAt(ball, under),
                     line.heading),
            hop};
}

} // namespace tiltlab::rolling
