// An off-mesh link leads from one island to another along a straight line: a drop, a jump, a dash over steep
// ground, a hop, a flight, a jump pad or a teleporter. It starts from rest, so that it goes as it did in its
// trial.
#pragma once

#include "core/rolling/navigation/walkable_grid.h"
#include "core/rolling/simulation/ball.h"

namespace tiltlab::rolling {

struct OffMeshLink {
    enum class Means : std::uint8_t { Roll, Lift, JumpPad, Teleporter };

    Means means = Means::Roll;
    Node start = noNode;       ///< where the run-up begins
    Vec3 brink = Vec3::Zero(); ///< where the island ends, or the device's centre
    Vec2 heading = Vec2::Zero();
    double speed = 0; ///< at the brink, in m/s
    double early = 0; ///< metres before the brink at which the lift begins
    double crest = 0; ///< the height that a flyer must clear
    Vec3 target = Vec3::Zero();
    Node landing = noNode; ///< the node at the target; none if that is a goal in the air
};

/// Steers a ball along one link.
class LinkFollower {
public:
    /// `grid` must outlive this.
    LinkFollower(OffMeshLink link, const WalkableGrid& grid, const BallParams& params)
        : link_(std::move(link)), grid_(&grid), params_(params) {}

    Control control(const BallState& ball);

    bool tookOff() const { return tookOff_; }
    /// Whether the ball is on the far island, and slow enough to stay there.
    bool landed() const { return landed_; }
    /// Whether the ball has come to rest elsewhere, or is taking too long.
    bool failed() const;

private:
    Vec2 downhillAt(const BallState& ball, Node node) const;
    Control fly(const BallState& ball) const;
    Vec2 glide(const BallState& ball) const;

    OffMeshLink link_;
    const WalkableGrid* grid_;
    BallParams params_;
    std::optional<BallState> last_; ///< the ball a frame ago
    bool tookOff_ = false;
    bool landed_ = false;
    double sinceTakeOff_ = 0; ///< seconds
    double stalled_ = 0;      ///< seconds all but at rest
    double grounded_ = 0;     ///< seconds on the far island
};

} // namespace tiltlab::rolling
