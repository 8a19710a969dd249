// All the steering behaviours of one ball, set up from its parameters.
#pragma once

#include "core/rolling/agents/agent.h"
#include "core/rolling/navigation/local_controller.h"
#include "core/rolling/navigation/steering.h"

namespace tiltlab::rolling {

class SteeringBehaviours {
public:
    static Parameters parameters();
    explicit SteeringBehaviours(const AgentContext& context);

    const BallParams& params() const { return params_; }
    double speed() const { return speed_; }

    Vec2 wander(const Observation& obs);
    Vec2 avoidWalls(const Observation& obs) { return walls_.steer(obs, params_, speed_); }
    Vec2 avoidEdges(const Observation& obs) const;
    Vec2 separate(const Observation& obs) const;
    /// Gives up when no route leads to a goal.
    Vec2 followPath(const Observation& obs);

    /// The navigator's controller. It is made at the first call, since a stage's navigation data is costly.
    LocalController& controller();

private:
    AgentContext context_;
    BallParams params_;
    double speed_;
    double jitter_;
    double edgeRoom_;
    Falloff falloff_;
    double separationRadius_;
    Wanderer wanderer_;
    WallAvoider walls_;
    Polymorphic<LocalController> controller_;
};

} // namespace tiltlab::rolling
