// A ball's plan in a run: how far along it the ball has got, what it waits for, and what has gone wrong.
#pragma once

#include "core/rolling/navigation/platform_frame.h"
#include "core/rolling/navigation/subgoal.h"

namespace tiltlab::rolling {

class PlanExecutor {
public:
    /// How far the ball has got on the present leg.
    struct Progress {
        std::size_t point = 0;                ///< the route's point that is nearest to the ball
        Node node = noNode;                   ///< the node under the ball
        double furthest = 0;                  ///< metres along the route
        double stalled = 0;                   ///< seconds without getting further
        double astray = 0;                    ///< seconds on ground away from the route
        double waited = 0;                    ///< seconds for a moving body
        std::optional<std::size_t> holdAt;    ///< the point before which a moving body is let by
        bool arrived = false;                 ///< the ball is at rest at the route's end
        std::optional<LinkFollower> follower; ///< while the ball takes the leg's link
        std::optional<double> crossingFor;    ///< seconds since the ball set off over the leg's crossing
    };

    /// Its own metric `plans`, and then the planners'.
    static std::vector<Column> metricColumns();
    explicit PlanExecutor(Polymorphic<Planner> planner) : planner_(std::move(planner)) {}

    Planner& planner() { return *planner_; }
    const Planner& planner() const { return *planner_; }
    const NavContext& context() const { return planner_->context(); }

    /// Plans to the next subgoal, and returns whether there is a way from `start`.
    bool plan(const Observation& obs, NavNode start);
    bool hasBegun() const { return plans_ > 0; }
    bool hasRoute() const { return subgoal_.plan != nullptr; }
    /// A safe place near where the ball last rolled on its route.
    const Vec3& lastFooting() const { return lastFooting_; }
    /// Whether the ball could roll to a place without a link.
    bool sharesGroundWith(const Vec3& place) const;
    /// The time so far does not count toward being stuck.
    void excuseStall() { progress_.stalled = 0; }
    void measure(Metrics& metrics) const;

    // The rest need a route.
    const Subgoal& subgoal() const { return subgoal_; }
    const Leg& leg() const { return isLive() ? *planner_->liveLeg(plannedLeg()) : plannedLeg(); }
    const WalkableGrid& grid() const { return context().navData().grid(leg().layer); }
    const Progress& progress() const { return progress_; }
    PlatformFrame platformFrame(const Observation& obs) const;

    /// Call once a frame. Brings the progress up to date, and drops a route that no longer holds. If that is
    /// because the ball is stuck, it returns the stick with which to back off.
    std::optional<Vec2> track(const Observation& obs);
    /// The control for the leg's link, while the progress has a follower.
    Control followLink(const BallState& ball) { return progress_.follower->control(ball); }
    /// At a crossing: whether the ball has set off, or can now.
    bool mayCross(const Observation& obs);
    /// Counts a frame of waiting at a crossing, and in the end drops the route.
    void waitToCross(const Observation& obs);
    /// Whether a moving body is to be let by, at the progress's `holdAt`.
    bool mustHold(const Observation& obs);

private:
    static constexpr int framesBetweenLooks = 4; ///< for moving bodies

    const BallParams& params() const { return context().params(); }
    const Leg& plannedLeg() const { return subgoal_.plan->legs[leg_]; }
    bool isLive() const { return planner_->liveLeg(plannedLeg()) != nullptr; }
    bool hasWaitedTooLong(const Observation& obs) const;
    std::optional<std::size_t> pointToHoldAt(const Observation& obs) const;

    void beginLeg(const Observation& obs, std::size_t index);
    void planOn(const Observation& obs, bool fresh);
    void dropRoute(const Observation& obs, const char* why);
    bool trackExit(const Observation& obs);

    Polymorphic<Planner> planner_;
    Subgoal subgoal_;
    std::size_t leg_ = 0;
    Progress progress_;
    Blacklist blacklist_;
    int retries_ = 0; ///< times that the blacklist was cleared, for want of another way
    Vec3 lastFooting_ = Vec3::Zero();
    int island_ = WalkableGrid::noIsland; ///< the island of the still layer that the last plan began on
    int plans_ = 0;
};

} // namespace tiltlab::rolling
