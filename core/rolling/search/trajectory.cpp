#include "core/rolling/search/trajectory.h"

namespace tiltlab::rolling {

double Sample::squaredDistance(const BallState& ball) const {
    constexpr double moment = 0.15; // s
    return (position - ball.position).squaredNorm() +
           moment * moment * (velocity - ball.velocity).squaredNorm();
}

Control Sample::steerBack(const BallState& ball, const BallParams& params) const {
    constexpr double stiffness = 12; // 1/s²
    constexpr double damping = 6;    // 1/s
    Control control = input.control();
    control.stick +=
        (stiffness * (position - ball.position) + damping * (velocity - ball.velocity)).head<2>() /
        params.brakingPull();
    return control;
}

} // namespace tiltlab::rolling
