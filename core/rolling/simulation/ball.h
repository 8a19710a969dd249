// A ball as its agent knows it: what it can do, what state it is in, and the controls that it has.
#pragma once

#include "core/base/value.h"
#include "core/rolling/geometry/vectors.h"

#include <cstdint>
#include <optional>

namespace tiltlab::rolling {

/// In the order of the choices of the parameter `class`.
enum class BallClass : std::uint8_t { Roller, Jumper, Flyer };

/// One of the Smart Map's actions on one of the stage's obstacles, by their numbers.
struct Interaction {
    std::size_t obstacle = 0;
    std::size_t action = 0;

    bool operator==(const Interaction&) const = default;
};

struct Control {
    Vec2 stick = Vec2::Zero(); ///< where to tilt the stage; anything longer than 1 counts as 1
    double lift = 0;           ///< from 0 to 1: a flyer's thrust; a jumper hops above one half
    std::optional<Interaction> interaction;
    double camera =
        0; ///< under Neverball's rules: degrees by which the stick's axes are turned counter-clockwise
};

/// The parameters that say how a ball answers its controls.
struct BallParams {

    explicit BallParams(const Settings& settings);

    /// The sideways acceleration at full stick in the air, in m/s².
    double airPull() const { return gravity * tilt; }
    /// The sideways acceleration at full stick while the ball rolls, in m/s².
    double groundPull() const { return rollingFraction * airPull(); }
    /// `groundPull`, but never so little that a braking distance has no end.
    double brakingPull() const { return std::max(groundPull(), 0.1); }

    /// The part of a stick that counts: it lies in a disc, or under Neverball's rules in a square.
    Vec2 withinReach(const Vec2& stick) const {
        return slides ? Vec2(stick.cwiseMax(-1).cwiseMin(1)) : Vec2(stick / std::max(1.0, stick.norm()));
    }

    BallClass kind;
    bool slides;            ///< it is Neverball's
    double rollingFraction; ///< of a pull that speeds the ball up; the rest spins it up
    double radius;
    double gravity;
    double tilt;
    double smoothing;
    double stepSeconds;
    double drag; ///< the fraction of its speed that a rolling ball loses, per second
    double hopSpeed;
    double thrust;
    double thrustSeconds;
};

struct BallState {
    Vec3 position = Vec3::Zero();
    Vec3 velocity = Vec3::Zero();
    bool onGround = false;
    Vec3 groundNormal = Vec3::UnitZ();
    Vec2 tilt = Vec2::Zero(); ///< the stick that would hold the present tilt
    double fuel = 0;          ///< seconds of full thrust that a flyer has left
};

} // namespace tiltlab::rolling
