// Balls among other bodies, in a Bullet world of its own. Bullet remembers earlier contacts, so a world can
// be used again only through `restore`.
#pragma once

#include "core/rolling/physics/collision_mesh.h"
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
    const CollisionMesh* solid = nullptr; ///< must outlive the physics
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

struct RayHit {
    Point position;
    Point normal;        ///< toward the ray's origin
    double fraction = 0; ///< how far along the ray, from 0 to 1

    /// Anything whose normal is more upright can be rolled on.
    bool isWall() const { return normal.z < 0.6; }
};

/// Both give the same results. The plain way is Bullet's stepSimulation, which a test compares the other
/// with.
enum class Stepping : std::uint8_t { Quick, Plain };

/// Balls are numbered from 0, as they are added. The first decides whether seams are smoothed.
class BallPhysics {
public:
    BallPhysics(const BallDefinition& ball, const std::vector<BodyDefinition>& bodies,
                Stepping stepping = Stepping::Quick);
    ~BallPhysics();

    void addBall(const BallDefinition& ball);
    /// Takes a ball out of the world. It keeps its number, and its last state.
    void removeBall(std::size_t ball);
    void returnBall(std::size_t ball);

    void setGravity(Point gravity, std::size_t ball);
    /// Exactly one of Bullet's steps.
    void step(double seconds);

    /// Sends a moving body, by its place in the list, toward where it is to be after the next step.
    void moveBody(std::size_t body, const Pose& to, double seconds);
    /// Whether a moving body crosses the vertical from `high` down to `low`.
    bool movingBodyBetween(Point low, Point high) const;
    /// The first body on a line; balls are passed through.
    std::optional<RayHit> cast(Point from, Point to) const;

    void setPosition(Point position, std::size_t ball = 0);
    void setVelocity(Point velocity, std::size_t ball = 0);

    Point position(std::size_t ball = 0) const;
    Point velocity(std::size_t ball = 0) const;
    /// In rad/s.
    Point spin(std::size_t ball = 0) const;
    Pose pose(std::size_t ball = 0) const;
    /// Whether the last step began with something under the ball.
    bool onGround(std::size_t ball = 0) const;
    /// The normal of the most level thing that was under the ball as the last step began.
    Point groundNormal(std::size_t ball) const;
    /// Chains the ball's whole state onto `earlier`.
    std::uint64_t hashState(std::uint64_t earlier, std::size_t ball = 0) const;

    struct Snapshot;
    /// Between two steps, and once all balls have been added.
    std::shared_ptr<const Snapshot> save() const;
    /// The snapshot is of physics that were made of the same balls and bodies.
    void restore(const Snapshot& snapshot);

private:
    void findGround();
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

/// "Bullet 3.24"
std::string physicsEngine();

} // namespace tiltlab::rolling
