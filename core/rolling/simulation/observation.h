// What the agent of one ball sees in one frame.
#pragma once

#include "core/rolling/physics/physics.h"
#include "core/rolling/simulation/crowd.h"
#include "core/rolling/simulation/stage_state.h"
#include "core/rolling/simulation/task.h"
#include "core/world/agent_abort.h"

namespace tiltlab::rolling {

class Rehearsal;

/// The stage as probes feel it in this frame.
struct Ground {
    const GroundIndex& still;
    const Physics& physics;
    const StageState& stageState;

    /// Whether anything solid crosses the vertical at (x, y) between the two heights.
    bool hits(double x, double y, double low, double high) const {
        return still.hits(x, y, low, high) ||
               (!stageState.movers().empty() &&
                physics.movingBodyBetween(toPoint(Vec3(x, y, low)), toPoint(Vec3(x, y, high))));
    }

    /// What a straight line first meets of the stage. It passes through balls.
    std::optional<RayHit> cast(const Vec3& from, const Vec3& to) const {
        return physics.cast(toPoint(from), toPoint(to));
    }
};

/// One of the layout's obstacles that is a box, which a task sinks into the ground and raises again.
struct BoxState {
    const Obstacle* obstacle = nullptr;
    bool blocks = true; ///< it is neither open nor broken
    double lowered = 0; ///< the fraction of it that is under the ground; above 1 it is far away

    Pose pose() const;
};

/// It refers into the simulation, and holds until the next step.
struct Observation : BallState {
    int frame;
    Vec2 previousControl = Vec2::Zero(); ///< the stick as the agent returned it, without noise; at first zero
    Vec3 goal = Vec3::Zero();            ///< the nearest goal, or the one that a task has set
    Ground ground;
    const Crowd& crowd;
    std::size_t self;                         ///< this ball's number in the crowd
    Recording* recording;                     ///< null except in replay; drawing must not change the control
    std::span<const BoxState> boxes;          ///< only the player knows of them
    std::span<const Polymorphic<Task>> tasks; ///< only the player has them
    Rehearsal* rehearsal = nullptr;           ///< only the player's agent has one

    /// The player's task of this class, or null.
    template <class Kind>
    const Kind* task() const {
        for (const Polymorphic<Task>& own : tasks) {
            if (const auto* found = dynamic_cast<const Kind*>(&*own)) {
                return found;
            }
        }
        return nullptr;
    }

    /// Whether there is ground at `offset`, which is `distance` long, no higher or lower than a slope could
    /// lead a ball of this radius.
    bool hasGroundAt(const Vec2& offset, double distance, double radius) const {
        constexpr double steepest = 0.6;
        const Vec2 at = position.head<2>() + offset;
        const double leeway = 2 * radius + steepest * distance;
        return ground.hits(at.x(), at.y(), position.z() - leeway, position.z() + leeway);
    }
};

} // namespace tiltlab::rolling
