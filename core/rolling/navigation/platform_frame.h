// Steering on a layer that moves, and from one layer to another.
#pragma once

#include "core/rolling/navigation/nav_data.h"

namespace tiltlab::rolling {

/// A ball in the frame of reference of a layer that moves.
struct PlatformFrame {
    PlatformFrame(const NavLayer& layer, const StageState& stageState, const BallParams& params,
                  const BallState& state);

    /// The stick, on the stage's axes, for an acceleration on the layer's. See stickFor.
    Vec2 stick(const BallParams& params, const Vec2& acceleration, const Vec2& groundDownhill,
               const Vec2& heading = Vec2::Zero()) const;

    BallState ball;
    Eigen::Matrix2d toStage = Eigen::Matrix2d::Identity();
    Vec2 downhill =
        Vec2::Zero(); ///< the slope that has the same effect as the layer's own lean and its acceleration
};

/// The stick that takes a ball to a node, and holds it there.
Vec2 stickToward(const NavData& navData, NavNode spot, const StageState& stageState, const BallParams& params,
                 const BallState& ball);

/// Whether the ball is safely on the far layer of a crossing.
bool hasCrossed(const NavData& navData, const Crossing& crossing, const StageState& stageState,
                const BallParams& params, const BallState& ball);

} // namespace tiltlab::rolling
