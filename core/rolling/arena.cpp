#include "core/rolling/arena.h"

#include "core/rolling/parameters.h"

#include <algorithm>
#include <cmath>

namespace tiltlab::rolling {
namespace {

BallDefinition ballOf(const Settings& settings, Point start) {
    using namespace parameter;
    return {.position = start,
            .radius = ballRadius.number(settings),
            .mass = ballMass.number(settings),
            .surface = {ballFriction.number(settings), ballRestitution.number(settings)},
            .linearDamping = linearDamping.number(settings),
            .angularDamping = angularDamping.number(settings),
            .smoothSeams = smoothSeams.boolean(settings)};
}

std::vector<BodyDefinition> bodiesOf(const Course& course, const Settings& settings,
                                     const Machinery& machinery, Arena::Bodies which) {
    const Surface usual{parameter::stageFriction.number(settings),
                        parameter::stageRestitution.number(settings)};
    std::vector<BodyDefinition> bodies;
    bodies.reserve(course.layout.bodies.size());
    for (const Body& body : course.layout.bodies) {
        const std::optional<Solid>& solid = course.solids[bodies.size()];
        const bool wanted = which != Arena::Bodies::Still || !body.moves();
        bodies.push_back(
            {solid && wanted ? &*solid : nullptr,
             {body.friction.value_or(usual.friction), body.restitution.value_or(usual.restitution)},
             body.moves() ? std::optional(toPose(machinery.poseOf(bodies.size()))) : std::nullopt});
    }
    for (const Obstacle& obstacle :
         which == Arena::Bodies::All ? std::span(course.layout.obstacles) : std::span<const Obstacle>()) {
        const std::optional<Solid>& solid = course.solids[bodies.size()];
        bodies.push_back({solid ? &*solid : nullptr, usual, toPose(obstacle.pose)});
    }
    return bodies;
}

} // namespace

Arena::Arena(const Course& course, const Settings& settings, Point start, Recording* recording, Bodies bodies)
    : bodies_(bodies),
      machinery_(course.layout, recording),
      physics_(ballOf(settings, start), bodiesOf(course, settings, machinery_, bodies)) {
    enrol(settings, start);
}

Arena::Arena(const Course& course, const Settings& settings, const BallState& ball,
             const Machinery& machinery)
    : bodies_(Bodies::WithoutObstacles),
      machinery_(machinery.copy()),
      physics_(ballOf(settings, toPoint(ball.position)), bodiesOf(course, settings, machinery_, bodies_)) {
    enrol(settings, toPoint(ball.position));
    physics_.setVelocity(toPoint(ball.velocity));
    Ball& own = balls_.front();
    own.state = ball;
    own.gravity.head<2>() = (own.abilities.airPull() * ball.tilt).cast<float>();
}

void Arena::enrol(const Settings& settings, Point start) {
    const Abilities abilities(settings);
    balls_.push_back({abilities,
                      {.position = toVector(start), .fuel = abilities.thrustSeconds},
                      Vec3(0, 0, -abilities.gravity).cast<float>()});
}

void Arena::addBall(const Settings& settings, Point start) {
    physics_.addBall(ballOf(settings, start));
    enrol(settings, start);
}

void Arena::setPresent(std::size_t ball, bool present) {
    present ? physics_.restoreBall(ball) : physics_.removeBall(ball);
    balls_[ball].present = present;
}

void Arena::moveBody(std::size_t body, const Pose& to) {
    physics_.moveBody(body, to, balls_.front().abilities.stepSeconds);
}

/// Hops, or spends fuel and returns the thrust's acceleration.
double Arena::lift(std::size_t index, double asked) {
    constexpr double betweenHops = 0.2; // s; a ball that has just hopped still counts as on the ground
    Ball& ball = balls_[index];
    const Abilities& can = ball.abilities;
    BallState& state = ball.state;
    ball.sinceHop += can.stepSeconds;
    if (can.kind == BallClass::Jumper && asked > 0.5 && state.onGround && ball.sinceHop >= betweenHops) {
        physics_.setVelocity(toPoint(state.velocity + can.hopSpeed * Vec3::UnitZ()), index);
        ball.sinceHop = 0;
    }
    if (can.kind != BallClass::Flyer) {
        return 0;
    }
    const double share = std::clamp(asked, 0.0, std::min(1.0, state.fuel / can.stepSeconds));
    const bool refills = state.onGround && asked <= 0;
    state.fuel = std::clamp(state.fuel + (refills ? 1 : -share) * can.stepSeconds, 0.0, can.thrustSeconds);
    return share * can.thrust;
}

void Arena::steer(std::size_t ball, const Control& control) {
    const Abilities& can = balls_[ball].abilities;
    Eigen::Vector3f& gravity = balls_[ball].gravity;
    const Vec2 sideways = can.tilt * can.gravity * control.stick / std::max(1.0, control.stick.norm());
    const double down = std::sqrt(std::max(0.0, can.gravity * can.gravity - sideways.squaredNorm()));
    const Eigen::Vector3f target = Vec3(sideways.x(), sideways.y(), -down).cast<float>();
    gravity = gravity * static_cast<float>(can.smoothing) + target * static_cast<float>(1 - can.smoothing);
    if (can.airPull() > 0) {
        balls_[ball].state.tilt = gravity.head<2>().cast<double>() / can.airPull();
    }
    const double up = can.kind == BallClass::Roller ? 0 : lift(ball, control.lift);
    physics_.setGravity(
        {gravity.x(), gravity.y(), up > 0 ? gravity.z() + static_cast<float>(up) : gravity.z()}, ball);
}

void Arena::step() {
    const double seconds = balls_.front().abilities.stepSeconds;
    if (bodies_ != Bodies::Still) {
        machinery_.advance(seconds);
        for (const std::size_t body : machinery_.movers()) {
            physics_.moveBody(body, toPose(machinery_.poseOf(body)), seconds);
        }
    }
    physics_.step(seconds);
    lastStride_ = (toVector(physics_.position()) - ball().position).norm();
    for (std::size_t index = 0; index < balls_.size(); ++index) {
        if (Ball& ball = balls_[index]; ball.present) {
            machinery_.meet(physics_, ball.abilities.radius, index);
            ball.state.position = toVector(physics_.position(index));
            ball.state.velocity = toVector(physics_.velocity(index));
            ball.state.onGround = physics_.onGround(index);
            ball.state.groundNormal =
                ball.state.onGround ? toVector(physics_.groundNormal(index)) : Vec3::UnitZ();
        }
    }
}

} // namespace tiltlab::rolling
