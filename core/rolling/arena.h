// Balls on a stage, moved by their controls. A run has one; the navigator tries its leaps in others.
#pragma once

#include "core/rolling/ball.h"
#include "core/rolling/course.h"
#include "core/rolling/machinery.h"
#include "core/rolling/physics/ball_physics.h"

namespace tiltlab::rolling {

class Arena {
public:
    /// Only a run's own arena has the Smart Map's obstacles.
    enum class Bodies : std::uint8_t { All, WithoutObstacles, Still };

    /// With its first ball, the only one that collects coins.
    Arena(const Course& course, const Settings& settings, Point start, Recording* recording = nullptr,
          Bodies bodies = Bodies::All);

    /// One ball that goes on from a moment of another arena. It has no spin, as if at rest on its ground.
    Arena(const Course& course, const Settings& settings, const BallState& ball, const Machinery& machinery);

    void addBall(const Settings& settings, Point start);
    void setPresent(std::size_t ball, bool present);
    /// Sends an obstacle to where it is to be after the next step. They are numbered after the layout's
    /// bodies.
    void moveBody(std::size_t body, const Pose& to);
    /// Replaces the first ball's velocity.
    void launch(const Vec3& velocity) { physics_.setVelocity(toPoint(velocity)); }

    /// Call for each ball before each step.
    void steer(std::size_t ball, const Control& control);
    void step();

    const BallState& ball(std::size_t index = 0) const { return balls_[index].state; }
    /// How far the first ball moved in the last step. A teleporter's leap is no part of that.
    double lastStride() const { return lastStride_; }
    const BallPhysics& physics() const { return physics_; }
    const Machinery& machinery() const { return machinery_; }

private:
    struct Ball {
        Abilities abilities;
        BallState state;
        /// The stage never tilts; gravity does, and follows the stick with a lag. In single precision, as in
        /// the weight study's own stack.
        Eigen::Vector3f gravity = Eigen::Vector3f::Zero();
        double sinceHop = 1; ///< seconds
        bool present = true;
    };

    void enrol(const Settings& settings, Point start);
    double lift(std::size_t index, double asked);

    Bodies bodies_;
    Machinery machinery_;
    BallPhysics physics_;
    std::vector<Ball> balls_;
    double lastStride_ = 0;
};

} // namespace tiltlab::rolling
