// How a run of the rolling world can end, and what is measured of every run.
#pragma once

#include "core/rolling/simulation/ball.h"
#include "core/rolling/stage/stage_layout.h"
#include "core/world/world.h"

#include <limits>

namespace tiltlab::rolling {

namespace outcome {
inline constexpr const char* goal = "goal";
inline constexpr const char* fallOut = "fall_out";
inline constexpr const char* timeout = "timeout";
inline constexpr const char* unreachable = "unreachable";
} // namespace outcome

struct Ending {
    std::string_view outcome; ///< a literal
    std::string event;        ///< in words for the user
    bool success = false;
    bool aborted = false; ///< an agent gave up, and the event says why
};

/// The metrics, outcomes and ranking that every run has.
ResultColumns commonResultColumns();
/// The metric `collisions`, of a stage with other balls.
Column collisionsMetric();

/// Follows the player's ball for the common metrics.
class TravelLog {
public:
    /// At frame 0. A level may have no goal.
    void begin(const BallState& ball, const std::optional<Vec3>& goal);
    /// After each step, in which the ball has rolled or flown `stride` metres.
    void add(const BallState& ball, const std::optional<Vec3>& goal, double stride);

    /// From the ball to the goal's centre, in metres.
    std::optional<double> distance() const {
        return distance_ < unmeasured ? std::optional(distance_) : std::nullopt;
    }
    Metrics metrics(const BallState& ball, int frame, double stepSeconds, const Ending& ending) const;

private:
    static constexpr double unmeasured = std::numeric_limits<double>::infinity();

    double distance_ = unmeasured;
    double closest_ = unmeasured;
    double closestOnGround_ = unmeasured;
    double pathLength_ = 0;
};

} // namespace tiltlab::rolling
