// Steering on a deck that moves, and from one deck to another.
#pragma once

#include "core/rolling/navigation/atlas.h"

namespace tiltlab::rolling {

/// A ball as someone sees it who rides on a deck.
struct Aboard {
    Aboard(const Deck& deck, const Machinery& machinery, const Abilities& can, const BallState& state);

    /// The stick, on the stage's axes, for an acceleration on the deck's. See stickFor.
    Vec2 stick(const Abilities& can, const Vec2& acceleration, const Vec2& groundLean,
               const Vec2& heading = Vec2::Zero()) const;

    BallState ball;
    Eigen::Matrix2d toStage = Eigen::Matrix2d::Identity();
    Vec2 lean = Vec2::Zero(); ///< that has the same effect as the deck's own lean and its acceleration
};

/// The stick that takes a ball to a spot, and holds it there.
Vec2 stickToward(const Atlas& atlas, Spot spot, const Machinery& machinery, const Abilities& can,
                 const BallState& ball);

/// Whether the ball is safely on the far deck of a crossing.
bool hasCrossed(const Atlas& atlas, const Crossing& crossing, const Machinery& machinery,
                const Abilities& can, const BallState& ball);

} // namespace tiltlab::rolling
