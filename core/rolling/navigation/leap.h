// A way from one island to another along a straight line: a drop, a jump, a dash over steep ground, a hop, a
// flight, a jump pad or a teleporter. It starts from rest, so that it goes as it did when it was tried.
#pragma once

#include "core/rolling/ball.h"
#include "core/rolling/navigation/terrain.h"

namespace tiltlab::rolling {

struct Leap {
    enum class Means : std::uint8_t { Roll, Lift, JumpPad, Teleporter };

    Means means = Means::Roll;
    Node start = noNode;       ///< of the run-up
    Vec3 brink = Vec3::Zero(); ///< where the island ends, or the device's centre
    Vec2 heading = Vec2::Zero();
    double speed = 0;
    double early = 0; ///< how far before the brink the lift begins
    double crest = 0; ///< the height that a flyer must clear
    Vec3 target = Vec3::Zero();
    Node landing = noNode; ///< at the target; none if that is a goal in the air
};

/// Steers one leap.
class Leaper {
public:
    /// `terrain` must outlive this.
    Leaper(Leap leap, const Terrain& terrain, const Abilities& can)
        : leap_(std::move(leap)), terrain_(&terrain), can_(can) {}

    Control control(const BallState& ball);

    bool tookOff() const { return tookOff_; }
    /// Whether the ball is on the far island, and slow enough to stay there.
    bool landed() const { return landed_; }
    /// Whether it has come to rest elsewhere, or is taking too long.
    bool failed() const;

private:
    Vec2 leanAt(const BallState& ball, Node node) const;
    Control fly(const BallState& ball) const;
    Vec2 glide(const BallState& ball) const;

    Leap leap_;
    const Terrain* terrain_;
    Abilities can_;
    std::optional<BallState> last_;
    bool tookOff_ = false;
    bool landed_ = false;
    double sinceTakeOff_ = 0;
    double stalled_ = 0;  ///< seconds
    double grounded_ = 0; ///< seconds on the far island
};

} // namespace tiltlab::rolling
