// The four heuristics that the thesis proposes as future work; docs/agents.md defines them. Each returns a
// pull that is at most 1 long, and draws itself in replay.
#pragma once

#include "core/base/random.h"
#include "core/rolling/agents/heuristics.h"

#include <map>

namespace tiltlab::rolling {

class LaterHeuristics {
public:
    static Parameters parameters();
    explicit LaterHeuristics(const Briefing& briefing);

    /// Call once in every frame, before the others.
    void observe(const Observation& seen);

    /// Uphill: the stick that would hold the ball still on its slope.
    Vec2 slope(const Observation& seen) const;
    /// Against the velocity, and a little to the side with more room, as an edge or a wall nears the braking
    /// distance.
    Vec2 brake(const Observation& seen) const;
    /// While the ball is stuck, toward open ground that was picked at random.
    Vec2 unstick(const Observation& seen) const;
    /// Toward the open ground about the ball where it has spent the least time.
    Vec2 explore(const Observation& seen) const;

    bool isStuck(const Observation& seen) const { return seen.frame < stuckUntil_; }
    bool isNearEdge(const Observation& seen) const;

private:
    using Cell = std::pair<std::int64_t, std::int64_t>;

    Cell cellOf(const Vec2& place) const;
    /// How far the ball could roll that way before an edge or a wall, up to `most`.
    double freeRun(const Observation& seen, const Vec2& heading, double most) const;
    double brakingDistance(const Observation& seen) const;

    Abilities can_;
    double edgeDistance_;
    double stuckRadius_;
    int stuckFrames_;
    double visitCell_;
    RandomStream random_;

    Vec2 lingeringAt_ = Vec2::Zero();
    int lingeringSince_ = 0;
    int stuckUntil_ = 0;
    Vec2 wayOut_ = Vec2::Zero();
    std::map<Cell, double> visits_; ///< seconds
};

} // namespace tiltlab::rolling
