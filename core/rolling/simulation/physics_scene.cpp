#include "core/rolling/simulation/physics_scene.h"

#include "core/rolling/stage/parameters.h"

#include <fmt/core.h>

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

Eigen::Vector3f gravityFor(const BallParams& params, const Vec2& stick) {
    const Vec2 sideways = params.tilt * params.gravity * stick / std::max(1.0, stick.norm());
    const double down = std::sqrt(std::max(0.0, params.gravity * params.gravity - sideways.squaredNorm()));
    return Vec3(sideways.x(), sideways.y(), -down).cast<float>();
}

} // namespace

PhysicsScene::PhysicsScene(const StageAssets& assets, const Settings& settings, Point start, Bodies bodies)
    : bodies_(bodies), stageState_(assets.layout) {
    makePhysics(assets, settings, start);
}

PhysicsScene::PhysicsScene(const StageAssets& assets, const Settings& settings, const BallState& ball,
                           StageState stageState)
    : bodies_(Bodies::WithoutObstacles), stageState_(std::move(stageState)) {
    makePhysics(assets, settings, toPoint(ball.position));
    physics_->setVelocity(toPoint(ball.velocity));
    Ball& own = balls_.front();
    own.state = ball;
    own.gravity.head<2>() = (own.params.airPull() * ball.tilt).cast<float>();
    if (neverball_) {
        neverball_->setTilt(ball.tilt);
    }
}

void PhysicsScene::makePhysics(const StageAssets& assets, const Settings& settings, Point start) {
    enrol(settings, start);
    if (!params().slides) {
        physics_ = std::make_unique<BallPhysics>(ballOf(settings, start),
                                                 bodiesOf(assets, settings, stageState_, bodies_));
        return;
    }
    if (!assets.layout.otherBalls.empty() || !assets.layout.obstacles.empty()) {
        throw InputError(
            fmt::format("Neverball's rules are for one ball, and the stage '{}' has other balls or obstacles",
                        assets.layout.name));
    }
    neverball_.emplace(params());
    physics_ = std::make_unique<SlidingPhysics>(assets, stageState_, bodies_ != Bodies::Still, start,
                                                params().radius);
}

void PhysicsScene::enrol(const Settings& settings, Point start) {
    const BallParams params(settings);
    balls_.push_back({params,
                      {.position = toVector(start), .fuel = params.thrustSeconds},
                      Vec3(0, 0, -params.gravity).cast<float>()});
}

void PhysicsScene::addBall(const Settings& settings, Point start) {
    bullet().addBall(ballOf(settings, start));
    enrol(settings, start);
}

void PhysicsScene::setPresent(std::size_t ball, bool present) {
    present ? bullet().returnBall(ball) : bullet().removeBall(ball);
    balls_[ball].present = present;
}

void PhysicsScene::moveBody(std::size_t body, const Pose& to) {
    bullet().moveBody(body, to, balls_.front().params.stepSeconds);
}

/// Hops, or spends fuel and returns the thrust's acceleration.
double PhysicsScene::lift(std::size_t index, double asked) {
    constexpr double betweenHops = 0.2; // s; a ball that has just hopped still counts as on the ground
    Ball& ball = balls_[index];
    const BallParams& params = ball.params;
    BallState& state = ball.state;
    ball.sinceHop += params.stepSeconds;
    if (params.kind == BallClass::Jumper && asked > 0.5 && state.onGround && ball.sinceHop >= betweenHops) {
        physics_->setVelocity(toPoint(state.velocity + params.hopSpeed * Vec3::UnitZ()), index);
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
    if (neverball_) {
        gravity = (params.gravity * neverball_->lean(params, control)).cast<float>();
        balls_[ball].state.tilt = neverball_->tilt();
    } else {
        gravity = gravity * static_cast<float>(params.smoothing) +
                  gravityFor(params, control.stick) * static_cast<float>(1 - params.smoothing);
        if (params.airPull() > 0) {
            balls_[ball].state.tilt = gravity.head<2>().cast<double>() / params.airPull();
        }
    }
    const double up = params.kind == BallClass::Roller ? 0 : lift(ball, control.lift);
    physics_->setGravity(
        {gravity.x(), gravity.y(), up > 0 ? gravity.z() + static_cast<float>(up) : gravity.z()}, ball);
}

void PhysicsScene::restore(const Snapshot& snapshot) {
    stageState_ = snapshot.stageState;
    balls_ = snapshot.balls;
    neverball_ = snapshot.neverball;
    physics_->restore(*snapshot.physics);
}

void PhysicsScene::moveAll(Observer& observer) {
    const double seconds = balls_.front().params.stepSeconds;
    if (neverball_) {
        balls_.front().params.radius =
            neverball_->step(seconds, static_cast<SlidingPhysics&>(*physics_), stageState_, observer);
        return;
    }
    if (bodies_ != Bodies::Still) {
        stageState_.advance(seconds, observer);
        for (const std::size_t body : stageState_.awakeMovers()) {
            bullet().moveBody(body, stageState_.physicalPoseOf(body), seconds);
        }
    }
    physics_->step(seconds);
}

double PhysicsScene::step(Observer& observer) {
    const bool isPaused = neverball_ && neverball_->isPaused();
    moveAll(observer);
    const double stride = isPaused ? 0 : (toVector(physics_->position()) - ball().position).norm();
    for (std::size_t index = 0; index < balls_.size(); ++index) {
        if (Ball& ball = balls_[index]; ball.present) {
            const Meeting meeting =
                stageState_.meet(toVector(physics_->position(index)), ball.params, index, observer);
            if (meeting.launch) {
                physics_->setVelocity(toPoint(*meeting.launch), index);
            }
            if (neverball_) {
                neverball_->take(meeting, observer);
            } else if (meeting.exit) {
                physics_->setPosition(toPoint(*meeting.exit), index);
            }
            ball.state.position = toVector(physics_->position(index));
            ball.state.velocity = toVector(physics_->velocity(index));
            ball.state.onGround = physics_->onGround(index);
            ball.state.groundNormal =
                ball.state.onGround ? toVector(physics_->groundNormal(index)) : Vec3::UnitZ();
        }
    }
    return stride;
}

} // namespace tiltlab::rolling
