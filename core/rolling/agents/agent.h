// What steers the ball. An agent sees, returns a control and may draw; it never touches the physics.
#pragma once

#include "core/rolling/physics/ball_physics.h"
#include "core/rolling/stage/ground_index.h"
#include "core/rolling/vectors.h"
#include "core/world/world.h"

#include <functional>
#include <memory>
#include <vector>

namespace tiltlab::rolling {

/// The stage as probes feel it in this frame.
struct Ground {
    const GroundIndex& still;
    const BallPhysics* moving; ///< null where nothing moves

    /// Whether anything solid crosses the vertical at (x, y) between the two heights.
    bool hits(double x, double y, double low, double high) const {
        return still.hits(x, y, low, high) ||
               (moving != nullptr &&
                moving->movingBodyBetween(toPoint(Vec3(x, y, low)), toPoint(Vec3(x, y, high))));
    }
};

struct Observation {
    Vec3 position;
    Vec3 velocity;
    Vec2 previousControl; ///< as the agent returned it, without noise; at first zero
    Vec3 goal;            ///< the nearest
    Ground ground;
    Recording* recording; ///< null except in replay; drawing must not change the control
};

/// One is made for each run, so it may keep state.
class Agent {
public:
    virtual ~Agent() = default;

    /// The stick: where to tilt the stage. Anything longer than 1 counts as 1.
    virtual Vec2 control(const Observation& seen) = 0;
};

struct AgentKind {
    AgentInfo info;
    std::function<std::unique_ptr<Agent>(const Settings&)> make;
};

/// Every kind of agent, from registry.cpp.
const std::vector<AgentKind>& agentKinds();

} // namespace tiltlab::rolling
