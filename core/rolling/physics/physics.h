// What moves balls among a stage's bodies, whatever rules it follows.
#pragma once

#include "core/world/scene.h"

#include <cstdint>
#include <memory>
#include <optional>

namespace tiltlab::rolling {

struct RayHit {
    Point position;
    Point normal;        ///< toward the ray's origin
    double fraction = 0; ///< how far along the ray, from 0 to 1

    /// Anything whose normal is more upright can be rolled on.
    bool isWall() const { return normal.z < 0.6; }
};

/// Balls are numbered from 0, as they are added.
class Physics {
public:
    /// Each kind of physics knows its own.
    struct Snapshot {
        virtual ~Snapshot() = default;
    };

    virtual ~Physics() = default;

    virtual void setGravity(Point gravity, std::size_t ball) = 0;
    virtual void step(double seconds) = 0;

    /// Whether a moving body crosses the vertical from `high` down to `low`.
    virtual bool movingBodyBetween(Point low, Point high) const = 0;
    /// The first body on a line; balls are passed through.
    virtual std::optional<RayHit> cast(Point from, Point to) const = 0;

    virtual void setPosition(Point position, std::size_t ball = 0) = 0;
    virtual void setVelocity(Point velocity, std::size_t ball = 0) = 0;
    virtual Point position(std::size_t ball = 0) const = 0;
    virtual Point velocity(std::size_t ball = 0) const = 0;
    /// In rad/s.
    virtual Point spin(std::size_t ball = 0) const = 0;
    virtual Pose pose(std::size_t ball = 0) const = 0;
    /// The normal of the most level thing that was under the ball in the last step; zero if nothing was.
    virtual Point groundNormal(std::size_t ball) const = 0;
    bool onGround(std::size_t ball = 0) const {
        constexpr float leastUpward = 0.1F; // steeper than 84 degrees is a wall
        return groundNormal(ball).z > leastUpward;
    }
    /// Chains the ball's whole state onto `earlier`.
    virtual std::uint64_t hashState(std::uint64_t earlier, std::size_t ball = 0) const = 0;

    /// Between two steps, and once all balls have been added.
    virtual std::shared_ptr<const Snapshot> save() const = 0;
    /// The snapshot is of physics that were made of the same balls and bodies.
    virtual void restore(const Snapshot& snapshot) = 0;
};

} // namespace tiltlab::rolling
