// Steering behaviours, after Reynolds. Each returns the change of level velocity that it wants, in m/s.
#pragma once

#include "core/base/random.h"
#include "core/rolling/simulation/observation.h"

namespace tiltlab::rolling {

/// A ball, seen from above.
struct Mover {
    Vec2 position = Vec2::Zero();
    Vec2 velocity = Vec2::Zero();
};

inline Mover moverOf(const auto& ball) {
    return {ball.position.template head<2>(), ball.velocity.template head<2>()};
}

/// The nearest goal, if `name` is "goal", and else the nearest other ball of that name.
std::optional<Mover> moverNamed(const Observation& obs, std::string_view name);

Vec2 seek(const Mover& self, const Vec2& target, double speed);
Vec2 flee(const Mover& self, const Vec2& threat, double speed);
/// Seeks where the other will be when the two could meet.
Vec2 pursue(const Mover& self, const Mover& other, double speed);
Vec2 evade(const Mover& self, const Mover& other, double speed);
/// Seeks no faster than `braking`, in m/s², can stop at the target.
Vec2 arrive(const Mover& self, const Vec2& target, double speed, double braking);

/// Pushes back from each direction in which the ground ends within `clearance` and the braking distance.
Vec2 avoidEdges(const Observation& obs, const BallParams& params, double speed, double room);

enum class Falloff : std::uint8_t { Linear, InverseSquare };
/// Pushes away from each ball within `radius`, by up to `strength`.
Vec2 separate(const Observation& obs, const BallParams& params, Falloff falloff, double radius,
              double strength);

/// The stick that makes a change of velocity within a fraction of a second, on the ball's present ground.
Vec2 stickForChange(const BallParams& params, const BallState& ball, const Vec2& change);
/// The largest change that stickForChange can make.
double largestChange(const BallParams& params);

/// Seeks a point that drifts round a circle ahead of the ball.
class Wanderer {
public:
    explicit Wanderer(std::uint64_t seed);

    /// `jitter` is about the angle, in radians, by which the point drifts in a second.
    Vec2 steer(const Mover& self, double speed, double jitter, double stepSeconds);

private:
    RandomStream random_;
    Vec2 onCircle_; ///< x is ahead
    Vec2 heading_;
};

/// Feels for walls with a ray ahead and a whisker to each side, and seeks a point clear of the nearest.
class WallAvoider {
public:
    /// `length` is that of the whiskers at rest, beyond the ball's own surface.
    WallAvoider(double length, bool escapes) : length_(length), escapes_(escapes) {}

    Vec2 steer(const Observation& obs, const BallParams& params, double speed);

private:
    struct Wall {
        Vec2 point = Vec2::Zero();
        Vec2 normal = Vec2::Zero();
        double distance = 0;
    };

    void watchForCorner(const Wall& wall, const Observation& obs, const BallParams& params);

    double length_; ///< of the whiskers at rest, in metres
    bool escapes_;
    Vec2 heading_ = Vec2::UnitY();
    std::optional<Wall> lastWall_;
    Vec2 trappedAt_ = Vec2::Zero();
    int swings_ = 0; ///< from one wall to another that faces it, near `trappedAt_`
    int escapesMade_ = 0;
    int escapingUntil_ = 0; ///< a frame
    Vec2 wayOut_ = Vec2::Zero();
};

} // namespace tiltlab::rolling
