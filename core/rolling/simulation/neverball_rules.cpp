#include "core/rolling/simulation/neverball_rules.h"

#include <numbers>

namespace tiltlab::rolling {

Vec3 NeverballRules::lean(const BallParams& params, const Control& control) {
    tilt_ += (1 - params.smoothing) * (params.withinReach(control.stick) - tilt_);
    const Vec2 angles = std::asin(params.tilt) * tilt_;
    const Vec2 seen(std::cos(angles.y()) * std::sin(angles.x()), std::sin(angles.y()));
    const Vec2 sideways = Eigen::Rotation2Dd(control.camera * std::numbers::pi / 180) * seen;
    return {sideways.x(), sideways.y(), -std::cos(angles.y()) * std::cos(angles.x())};
}

double NeverballRules::radius() const {
    constexpr double resizeSeconds = 0.5;
    return std::lerp(radiusBefore_, (1 + size_ / 2.0) * usualRadius_,
                     std::min(sinceResize_ / resizeSeconds, 1.0));
}

double NeverballRules::step(double seconds, SlidingPhysics& physics, StageState& stageState,
                            Observer& observer) {
    constexpr double pauseSeconds = 1 - 1e-9; // less what adding up its frames may lose
    sinceResize_ += seconds;
    physics.setRadius(radius());
    if (!pause_) {
        physics.step(seconds);
        stageState.advance(seconds, observer);
        return radius();
    }
    pause_->seconds += seconds;
    if (pause_->seconds >= pauseSeconds / 2) {
        physics.setPosition(toPoint(pause_->exit), 0);
    }
    if (pause_->seconds >= pauseSeconds) {
        pause_.reset();
    }
    return radius();
}

void NeverballRules::take(const Meeting& meeting, Observer& observer) {
    if (const int size = std::clamp(size_ + meeting.growth, -1, 1); size != size_) {
        radiusBefore_ = radius();
        sinceResize_ = 0;
        size_ = size;
        observer.happened(meeting.growth > 0 ? "Grows" : "Shrinks");
    }
    if (meeting.exit && !pause_) {
        pause_ = {*meeting.exit};
    }
}

} // namespace tiltlab::rolling
