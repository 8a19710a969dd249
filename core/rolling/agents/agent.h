// What steers a ball. An agent sees, returns a control and may draw; it never touches the physics.
#pragma once

#include "core/rolling/ball.h"
#include "core/rolling/course.h"
#include "core/rolling/crowd.h"
#include "core/rolling/machinery.h"
#include "core/rolling/physics/ball_physics.h"
#include "core/world/world.h"

#include <functional>
#include <memory>
#include <vector>

namespace tiltlab::rolling {

class Obstacles;
class Rounds;

/// The stage as probes feel it in this frame.
struct Ground {
    const GroundIndex& still;
    const BallPhysics& physics;
    const Machinery& machinery;

    /// Whether anything solid crosses the vertical at (x, y) between the two heights.
    bool hits(double x, double y, double low, double high) const {
        return still.hits(x, y, low, high) ||
               (!machinery.movers().empty() &&
                physics.movingBodyBetween(toPoint(Vec3(x, y, low)), toPoint(Vec3(x, y, high))));
    }

    /// What a straight line first meets of the stage. It passes through balls.
    std::optional<RayHit> cast(const Vec3& from, const Vec3& to) const {
        return physics.cast(toPoint(from), toPoint(to));
    }
};

struct Observation : BallState {
    int frame;
    Vec2 previousControl = Vec2::Zero(); ///< the stick as the agent returned it, without noise; at first zero
    Vec3 goal = Vec3::Zero();            ///< the nearest; on a patrol, the post that is due
    Ground ground;
    const Crowd& crowd;
    std::size_t self;     ///< its ball's number in the crowd
    Recording* recording; ///< null except in replay; drawing must not change the control
    const Rounds* rounds; ///< these two are null but for the run's own ball, on a stage that has them
    const Obstacles* obstacles;

    /// Whether there is ground at `offset`, which is `distance` long, no higher or lower than a slope could
    /// lead a ball of this radius.
    bool hasGroundAt(const Vec2& offset, double distance, double radius) const {
        constexpr double steepest = 0.6;
        const Vec2 at = position.head<2>() + offset;
        const double leeway = 2 * radius + steepest * distance;
        return ground.hits(at.x(), at.y(), position.z() - leeway, position.z() + leeway);
    }
};

/// Thrown by an agent that cannot go on. It ends the run with one of its kind's outcomes.
struct GivingUp : std::runtime_error {
    static constexpr const char* unreachable = "unreachable";
    static constexpr const char* error = "error";

    GivingUp(const char* how, const std::string& why) : std::runtime_error(why), outcome(how) {}

    const char* outcome;
};

/// One is made for each ball of each run, so it may keep state.
class Agent {
public:
    virtual ~Agent() = default;

    virtual Control control(const Observation& seen) = 0;
    /// One for each of its kind's own.
    virtual std::vector<Value> metrics() const { return {}; }
};

/// What an agent is made from. Only the course outlives the making.
struct Briefing {
    const Settings& settings;
    const Course& course;
    std::uint64_t seed; ///< its own, for each ball
    std::shared_ptr<const AgentFile> file;
};

struct AgentKind {
    AgentInfo info;
    std::function<std::unique_ptr<Agent>(const Briefing&)> make;
    std::vector<Column> metrics; ///< beside the run's
    Names givingsUp;             ///< the outcomes with which it may give up
};

/// Fills in what `settings` lacks: first with the defaults of the agent's file, and then with the stage's.
Settings withDefaults(Settings settings, const AgentFile* file, const StageLayout& layout);

/// Every kind of agent, from registry.cpp.
const std::vector<AgentKind>& agentKinds();
/// Throws when there is none.
const AgentKind& agentKind(const std::string& name);

} // namespace tiltlab::rolling
