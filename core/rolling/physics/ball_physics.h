// Balls among other bodies, in a Bullet world of its own. Bullet remembers earlier contacts, so a world can
// be used again only through `restore`.
#pragma once

#include "core/rolling/physics/collision_mesh.h"
#include "core/rolling/physics/physics.h"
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

/// Both give the same results. The plain way is Bullet's stepSimulation, which a test compares the other
/// with.
enum class Stepping : std::uint8_t { Quick, Plain };

/// The first ball decides whether seams are smoothed.
class BallPhysics final : public Physics {
public:
    BallPhysics(const BallDefinition& ball, const std::vector<BodyDefinition>& bodies,
                Stepping stepping = Stepping::Quick);
    ~BallPhysics() override;

    void addBall(const BallDefinition& ball);
    /// Takes a ball out of the world. It keeps its number, and its last state.
    void removeBall(std::size_t ball);
    void returnBall(std::size_t ball);

    /// Sends a moving body, by its place in the list, toward where it is to be after the next step.
    void moveBody(std::size_t body, const Pose& to, double seconds);

    void setGravity(Point gravity, std::size_t ball) override;
    /// Exactly one of Bullet's steps. The ground that it finds is that of its beginning.
    void step(double seconds) override;
    bool movingBodyBetween(Point low, Point high) const override;
    std::optional<RayHit> cast(Point from, Point to) const override;
    void setPosition(Point position, std::size_t ball = 0) override;
    void setVelocity(Point velocity, std::size_t ball = 0) override;
    Point position(std::size_t ball = 0) const override;
    Point velocity(std::size_t ball = 0) const override;
    Point spin(std::size_t ball = 0) const override;
    Pose pose(std::size_t ball = 0) const override;
    Point groundNormal(std::size_t ball) const override;
    std::uint64_t hashState(std::uint64_t earlier, std::size_t ball = 0) const override;
    std::shared_ptr<const Snapshot> save() const override;
    void restore(const Snapshot& snapshot) override;

private:
    void findGround();
    struct Parts;
    struct Saved;
    std::unique_ptr<Parts> parts_;
};

/// "Bullet 3.24"
std::string physicsEngine();

} // namespace tiltlab::rolling
