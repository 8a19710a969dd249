// What Neverball does beside its physics: the tilt, a ball that grows and shrinks, and a teleporter's pause.
#pragma once

#include "core/rolling/simulation/ball.h"
#include "core/rolling/simulation/sliding_physics.h"
#include "core/rolling/simulation/stage_state.h"

namespace tiltlab::rolling {

/// A plain value, which a snapshot copies.
class NeverballRules {
public:
    explicit NeverballRules(const BallParams& params)
        : usualRadius_(params.radius), radiusBefore_(params.radius) {}

    /// The stage leans about the camera's two axes, each by at most the angle whose sine is `tilt`. Returns
    /// the direction of gravity.
    Vec3 lean(const BallParams& params, const Control& control);
    /// The stick that would hold the present lean.
    const Vec2& tilt() const { return tilt_; }
    void setTilt(const Vec2& tilt) { tilt_ = tilt; }

    /// -1 for a ball that is small, or on its way there, and 1 for a large one.
    int size() const { return size_; }
    bool isPaused() const { return pause_.has_value(); }

    /// Moves the ball and the stage on by a frame, unless a teleporter holds them. Returns the ball's radius.
    double step(double seconds, SlidingPhysics& physics, StageState& stageState, Observer& observer);
    void take(const Meeting& meeting, Observer& observer);

private:
    struct Pause {
        Vec3 exit;
        double seconds = 0; ///< so far
    };

    double radius() const;

    Vec2 tilt_ = Vec2::Zero();
    int size_ = 0;
    double usualRadius_;
    double radiusBefore_;    ///< the last change of size
    double sinceResize_ = 0; ///< seconds
    std::optional<Pause> pause_;
};

} // namespace tiltlab::rolling
