// One ball among other bodies, in a Bullet world of its own. A reused world remembers earlier contacts and
// gives other results, so every run makes a new one.
#pragma once

#include "core/rolling/physics/solid.h"
#include "core/world/scene.h"

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace tiltlab::rolling {

struct Surface {
    double friction = 0.5;
    double restitution = 0.5;
};

struct BodyDefinition {
    const Solid* solid = nullptr; ///< must outlive the physics
    Surface surface;
    std::optional<Pose> moving; ///< where it starts, if it moves
};

struct BallDefinition {
    Point position;
    Point velocity;
    double radius = 0.4;
    double mass = 15;
    Surface surface{1, 0.7};
    double linearDamping = 0;
    double angularDamping = 0;
    bool smoothSeams = true;
};

class BallPhysics {
public:
    BallPhysics(const BallDefinition& ball, const std::vector<BodyDefinition>& bodies);
    ~BallPhysics();

    /// Exactly one of Bullet's steps.
    void step(Point gravity, double seconds);

    /// Sends a moving body, by its place in the list, toward where it is to be after the next step.
    void moveBody(std::size_t body, const Pose& to, double seconds);
    /// `low` is straight under `high`.
    bool movingBodyBetween(Point low, Point high) const;

    void setPosition(Point position);
    void setVelocity(Point velocity);

    Point position() const;
    Point velocity() const;
    Pose pose() const;
    /// Whether the last step began with something under the ball.
    bool onGround() const;
    /// Chains the ball's whole state onto `earlier`.
    std::uint64_t hashState(std::uint64_t earlier) const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

/// "Bullet 3.24"
std::string physicsEngine();

} // namespace tiltlab::rolling
