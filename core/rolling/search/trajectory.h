// A way that has been found, frame by frame, and the feedback that keeps a ball on it.
#pragma once

#include "core/rolling/search/search_tree.h"

namespace tiltlab::rolling {

/// The ball before one of the inputs.
struct Sample {
    Vec3 position;
    Vec3 velocity;
    Input input;
    std::uint64_t setup = 0;
    std::int64_t coins = 0;

    static Sample of(const Rehearsal& now, Input input) {
        return {now.ball().position, now.ball().velocity, input, now.setup(), now.coins()};
    }

    /// In m², where a difference of velocity counts as the way that it makes in a moment.
    double squaredDistance(const BallState& ball) const;
    /// The sample's own control, with what steers the ball back. For a ball that is exactly here, that is
    /// nothing.
    Control steerBack(const BallState& ball, const BallParams& params) const;
};

using Trajectory = std::vector<Sample>;

} // namespace tiltlab::rolling
