// The four heuristics that the thesis proposes as future work; docs/agents.md defines them. Each returns a
// pull that is at most 1 long, and draws itself in replay.
#pragma once

#include "core/base/random.h"
#include "core/rolling/agents/heuristics.h"

#include <map>

namespace tiltlab::rolling {

/// Those of `brake`, `unstick` and `explore`.
Parameters adaptiveHeuristicParameters();

/// `slope`: uphill, the stick that would hold the ball still on its slope.
Vec2 slopePull(const Observation& obs, const BallParams& params);

/// `brake`: against the velocity, and a little to the side with more room, as an edge or a wall nears the
/// braking distance.
Vec2 brakePull(const Observation& obs, const BallParams& params);

/// Tells whether the ground ends near the ball, or within its braking distance ahead.
class EdgeSensor {
public:
    explicit EdgeSensor(const Settings& settings);

    bool isNearEdge(const Observation& obs) const;

private:
    BallParams params_;
    double distance_;
};

/// `unstick`: while the ball is stuck, toward open ground that was picked at random.
class UnstickHeuristic {
public:
    explicit UnstickHeuristic(const AgentContext& context);

    /// Call once in every frame, before the others.
    void observe(const Observation& obs);
    bool isStuck(const Observation& obs) const { return obs.frame < stuckUntil_; }
    Vec2 pull(const Observation& obs) const;

private:
    BallParams params_;
    double stuckRadius_;
    int stuckFrames_;
    RandomStream random_;

    Vec2 lingeringAt_ = Vec2::Zero();
    int lingeringSince_ = 0; ///< a frame
    int stuckUntil_ = 0;     ///< a frame
    Vec2 wayOut_ = Vec2::Zero();
};

/// `explore`: toward the open ground about the ball where it has spent the least time.
class ExploreHeuristic {
public:
    explicit ExploreHeuristic(const Settings& settings);

    /// Call once in every frame, before `pull`.
    void observe(const Observation& obs);
    Vec2 pull(const Observation& obs) const;

private:
    using Cell = std::pair<std::int64_t, std::int64_t>;

    Cell cellOf(const Vec2& place) const;

    BallParams params_;
    double cellSize_;
    std::map<Cell, double> visits_; ///< seconds spent in each
};

} // namespace tiltlab::rolling
