#include "core/rolling/navigation/platform_frame.h"

#include "core/rolling/navigation/stick_control.h"

namespace tiltlab::rolling {

PlatformFrame::PlatformFrame(const NavLayer& layer, const StageState& stageState, const BallParams& params,
                             const BallState& state)
    : ball(state) {
    if (layer.body < 0) {
        return;
    }
    constexpr double moment = 0.05;       // s, the step of the finite differences
    constexpr double leastGravity = 1e-3; // m/s²
    const Eigen::Isometry3d now = layer.placement(stageState);
    const Eigen::Matrix3d toLayer = now.linear().transpose();
    ball.position = now.inverse() * state.position;
    const Vec3 soon = layer.placement(stageState, moment) * ball.position;
    const Vec3 later = layer.placement(stageState, 2 * moment) * ball.position;
    const Vec3 acceleration = (later - 2 * soon + state.position) / (moment * moment);
    ball.velocity = toLayer * (state.velocity - (soon - state.position) / moment);
    toStage = now.linear().topLeftCorner<2, 2>();
    ball.tilt = toStage.transpose() * state.tilt;
    downhill = toStage.transpose() *
               (now.linear().col(2) - acceleration / std::max(params.gravity, leastGravity)).head<2>();
}

Vec2 PlatformFrame::stick(const BallParams& params, const Vec2& acceleration, const Vec2& groundDownhill,
                          const Vec2& heading) const {
    return toStage * stickFor(params, ball, acceleration, downhill + groundDownhill, heading);
}

Vec2 stickToward(const NavData& navData, NavNode spot, const StageState& stageState, const BallParams& params,
                 const BallState& ball) {
    constexpr double topSpeed = 3; // m/s
    const WalkableGrid& grid = navData.grid(spot.layer);
    const PlatformFrame platformFrame(navData.layers()[spot.layer], stageState, params, ball);
    const Vec2 offset = (grid.position(spot.node) - platformFrame.ball.position).head<2>();
    return platformFrame.stick(params,
                               toArrive(params, offset, platformFrame.ball.velocity.head<2>(), topSpeed),
                               grid[spot.node].downhill.cast<double>());
}

bool hasCrossed(const NavData& navData, const Crossing& crossing, const StageState& stageState,
                const BallParams& params, const BallState& ball) {
    constexpr double wellInside = 0.6;   // of the clearance at the crossing's end
    constexpr double brakingReserve = 3; // it can then stop in a sixth of its clearance
    const WalkableGrid& grid = navData.grid(crossing.to.layer);
    const BallState there = PlatformFrame(navData.layers()[crossing.to.layer], stageState, params, ball).ball;
    const Node node = grid.nearest(there.position, params.radius / 2, navData.islandOf(crossing.to));
    return ball.onGround && node != noNode &&
           grid.clearance(node) >= grid.clearance(crossing.to.node) * wellInside &&
           there.velocity.squaredNorm() < params.groundPull() * grid.clearance(node) / brakingReserve;
}

} // namespace tiltlab::rolling
