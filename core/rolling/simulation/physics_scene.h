// Balls on a stage, moved by their controls. A simulation has one; the navigator tries its links in others.
#pragma once

#include "core/rolling/physics/ball_physics.h"
#include "core/rolling/simulation/ball.h"
#include "core/rolling/simulation/neverball_rules.h"
#include "core/rolling/simulation/stage_assets.h"
#include "core/rolling/simulation/stage_state.h"

namespace tiltlab::rolling {

class PhysicsScene {
    struct Ball {
        BallParams params;
        BallState state;
        /// The stage never tilts; gravity does, and follows the stick with a lag. In single precision, as in
        /// the weight study's own stack.
        Eigen::Vector3f gravity = Eigen::Vector3f::Zero();
        double sinceHop = 1; ///< seconds
        bool present = true;
    };

public:
    /// Which bodies the scene has. Only a simulation's own has the Smart Map's obstacles.
    enum class Bodies : std::uint8_t { All, WithoutObstacles, Still };

    struct Snapshot {
        StageState stageState;
        std::vector<Ball> balls;
        std::optional<NeverballRules> neverball;
        std::shared_ptr<const Physics::Snapshot> physics;
    };

    /// With its first ball, the only one that collects coins and works switches.
    PhysicsScene(const StageAssets& assets, const Settings& settings, Point start,
                 Bodies bodies = Bodies::All);

    /// One ball that goes on from a moment of another scene. It has no spin, as if at rest on its ground.
    PhysicsScene(const StageAssets& assets, const Settings& settings, const BallState& ball,
                 StageState stageState);

    void addBall(const Settings& settings, Point start);
    void setPresent(std::size_t ball, bool present);
    /// Sends an obstacle to where it is to be after the next step. Obstacles are numbered after the layout's
    /// bodies.
    void moveBody(std::size_t body, const Pose& to);
    /// Replaces the first ball's velocity.
    void launch(const Vec3& velocity) { physics_->setVelocity(toPoint(velocity)); }

    /// Call for each ball before each step.
    void steer(std::size_t ball, const Control& control);
    /// Returns how far the first ball has moved, in metres. A teleporter's leap is no part of that.
    double step(Observer& observer = Observer::none());

    const BallState& ball(std::size_t index = 0) const { return balls_[index].state; }
    const BallParams& params(std::size_t ball = 0) const { return balls_[ball].params; }
    bool isPresent(std::size_t ball) const { return balls_[ball].present; }
    const Physics& physics() const { return *physics_; }
    /// Under those rules.
    const std::optional<NeverballRules>& neverball() const { return neverball_; }
    const StageState& stageState() const { return stageState_; }

    Snapshot save() const { return {stageState_, balls_, neverball_, physics_->save()}; }
    /// The snapshot is of a scene with the same stage, bodies and balls.
    void restore(const Snapshot& snapshot);

private:
    void makePhysics(const StageAssets& assets, const Settings& settings, Point start);
    /// Only Tiltlab's own rules have other balls and obstacles.
    BallPhysics& bullet() { return static_cast<BallPhysics&>(*physics_); }
    void moveAll(Observer& observer);
    void enrol(const Settings& settings, Point start);
    double lift(std::size_t index, double asked);

    Bodies bodies_;
    StageState stageState_;
    std::optional<NeverballRules> neverball_;
    std::unique_ptr<Physics> physics_;
    std::vector<Ball> balls_;
};

} // namespace tiltlab::rolling
