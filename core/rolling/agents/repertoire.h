// All the steering behaviours of one ball, set up from its parameters.
#pragma once

#include "core/rolling/agents/behaviours.h"

namespace tiltlab::rolling {

class Pilot;

class Repertoire {
public:
    static Parameters parameters();
    explicit Repertoire(const Briefing& briefing);
    ~Repertoire();

    const Abilities& can() const { return can_; }
    double speed() const { return speed_; }

    Vec2 wander(const Observation& seen);
    Vec2 avoidWalls(const Observation& seen) { return walls_.steer(seen, can_, speed_); }
    Vec2 avoidEdges(const Observation& seen) const;
    Vec2 separate(const Observation& seen) const;
    /// Gives up when no route leads to a goal.
    Vec2 followPath(const Observation& seen);

    /// It is made at the first call, since a stage's navigation data is costly.
    Pilot& pilot();

private:
    const Course& course_;
    Settings settings_;
    std::uint64_t seed_;
    Abilities can_;
    double speed_;
    double jitter_;
    double edgeRoom_;
    Falloff falloff_;
    double separationRadius_;
    Wanderer wanderer_;
    WallAvoider walls_;
    std::unique_ptr<Pilot> pilot_;
};

} // namespace tiltlab::rolling
