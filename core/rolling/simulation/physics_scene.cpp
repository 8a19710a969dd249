#include "core/rolling/simulation/physics_scene.h"

#include "core/rolling/stage/parameters.h"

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

std::vector<BodyDefinition> bodiesOf(const StageAssets& assets, const Settings& settings,
                                     const StageState& stageState, PhysicsScene::Bodies which) {
    const Surface usual{parameter::stageFriction.number(settings),
                        parameter::stageRestitution.number(settings)};
    std::vector<BodyDefinition> bodies;
    bodies.reserve(assets.layout.bodies.size());
    for (const Body& body : assets.layout.bodies) {
        const std::optional<CollisionMesh>& solid = assets.collisionMeshes[bodies.size()];
        const bool wanted = which != PhysicsScene::Bodies::Still || !body.moves();
        bodies.push_back(
            {solid && wanted ? &*solid : nullptr,
             {body.friction.value_or(usual.friction), body.restitution.value_or(usual.restitution)},
             body.moves() ? std::optional(toPose(stageState.poseOf(bodies.size()))) : std::nullopt});
    }
    for (const Obstacle& obstacle : which == PhysicsScene::Bodies::All ? std::span(assets.layout.obstacles)
                                                                       : std::span<const Obstacle>()) {
        const std::optional<CollisionMesh>& solid = assets.collisionMeshes[bodies.size()];
        bodies.push_back({solid ? &*solid : nullptr, usual, toPose(obstacle.pose)});
    }
    return bodies;
}

} // namespace

PhysicsScene::PhysicsScene(const StageAssets& assets, const Settings& settings, Point start, Bodies bodies)
    : bodies_(bodies),
      stageState_(assets.layout),
      physics_(ballOf(settings, start), bodiesOf(assets, settings, stageState_, bodies)) {
    enrol(settings, start);
}

PhysicsScene::PhysicsScene(const StageAssets& assets, const Settings& settings, const BallState& ball,
                           StageState stageState)
    : bodies_(Bodies::WithoutObstacles),
      stageState_(std::move(stageState)),
      physics_(ballOf(settings, toPoint(ball.position)), bodiesOf(assets, settings, stageState_, bodies_)) {
    enrol(settings, toPoint(ball.position));
    physics_.setVelocity(toPoint(ball.velocity));
    Ball& own = balls_.front();
    own.state = ball;
    own.gravity.head<2>() = (own.params.airPull() * ball.tilt).cast<float>();
}

void PhysicsScene::enrol(const Settings& settings, Point start) {
    const BallParams params(settings);
    balls_.push_back({params,
                      {.position = toVector(start), .fuel = params.thrustSeconds},
                      Vec3(0, 0, -params.gravity).cast<float>()});
}

void PhysicsScene::addBall(const Settings& settings, Point start) {
    physics_.addBall(ballOf(settings, start));
    enrol(settings, start);
}

void PhysicsScene::setPresent(std::size_t ball, bool present) {
    present ? physics_.returnBall(ball) : physics_.removeBall(ball);
    balls_[ball].present = present;
}

void PhysicsScene::moveBody(std::size_t body, const Pose& to) {
    physics_.moveBody(body, to, balls_.front().params.stepSeconds);
}

/// Hops, or spends fuel and returns the thrust's acceleration.
double PhysicsScene::lift(std::size_t index, double asked) {
    constexpr double betweenHops = 0.2; // s; a ball that has just hopped still counts as on the ground
    Ball& ball = balls_[index];
    const BallParams& params = ball.params;
    BallState& state = ball.state;
    ball.sinceHop += params.stepSeconds;
    if (params.kind == BallClass::Jumper && asked > 0.5 && state.onGround && ball.sinceHop >= betweenHops) {
        physics_.setVelocity(toPoint(state.velocity + params.hopSpeed * Vec3::UnitZ()), index);
        ball.sinceHop = 0;
    }
    if (params.kind != BallClass::Flyer) {
        return 0;
    }
    const double fraction = std::clamp(asked, 0.0, std::min(1.0, state.fuel / params.stepSeconds));
    const bool refills = state.onGround && asked <= 0;
    state.fuel =
        std::clamp(state.fuel + (refills ? 1 : -fraction) * params.stepSeconds, 0.0, params.thrustSeconds);
    return fraction * params.thrust;
}

void PhysicsScene::steer(std::size_t ball, const Control& control) {
    const BallParams& params = balls_[ball].params;
    Eigen::Vector3f& gravity = balls_[ball].gravity;
    const Vec2 sideways = params.tilt * params.gravity * control.stick / std::max(1.0, control.stick.norm());
    const double down = std::sqrt(std::max(0.0, params.gravity * params.gravity - sideways.squaredNorm()));
    const Eigen::Vector3f target = Vec3(sideways.x(), sideways.y(), -down).cast<float>();
    gravity =
        gravity * static_cast<float>(params.smoothing) + target * static_cast<float>(1 - params.smoothing);
    if (params.airPull() > 0) {
        balls_[ball].state.tilt = gravity.head<2>().cast<double>() / params.airPull();
    }
    const double up = params.kind == BallClass::Roller ? 0 : lift(ball, control.lift);
    physics_.setGravity(
        {gravity.x(), gravity.y(), up > 0 ? gravity.z() + static_cast<float>(up) : gravity.z()}, ball);
}

void PhysicsScene::restore(const Snapshot& snapshot) {
    stageState_ = snapshot.stageState;
    balls_ = snapshot.balls;
    physics_.restore(*snapshot.physics);
}

double PhysicsScene::step(Observer& observer) {
    const double seconds = balls_.front().params.stepSeconds;
    if (bodies_ != Bodies::Still) {
        stageState_.advance(seconds, observer);
        for (const std::size_t body : stageState_.movers()) {
            physics_.moveBody(body, toPose(stageState_.poseOf(body)), seconds);
        }
    }
    physics_.step(seconds);
    const double stride = (toVector(physics_.position()) - ball().position).norm();
    for (std::size_t index = 0; index < balls_.size(); ++index) {
        if (Ball& ball = balls_[index]; ball.present) {
            stageState_.meet(physics_, ball.params.radius, index, observer);
            ball.state.position = toVector(physics_.position(index));
            ball.state.velocity = toVector(physics_.velocity(index));
            ball.state.onGround = physics_.onGround(index);
            ball.state.groundNormal =
                ball.state.onGround ? toVector(physics_.groundNormal(index)) : Vec3::UnitZ();
        }
    }
    return stride;
}

} // namespace tiltlab::rolling
