// The local solver: a behaviour tree, for the ball's class, that rolls what the planner has planned.
#pragma once

#include "core/rolling/navigation/behaviour_tree.h"
#include "core/rolling/navigation/plan_executor.h"

namespace tiltlab::rolling {

class LocalController {
public:
    static Parameters parameters() { return Planner::parameters(); }
    static std::vector<Column> metricColumns() { return PlanExecutor::metricColumns(); }
    /// `assets` must outlive this.
    LocalController(const StageAssets& assets, std::shared_ptr<const Settings> settings, std::uint64_t seed);

    /// Call once a frame. Throws an AgentAbort when no goal can be reached.
    Control control(const Observation& obs);

    /// In place of `control`, for an agent that steers by itself: where the route is some way ahead of the
    /// ball.
    std::optional<Vec3> advise(const Observation& obs, double metres);
    /// In place of `control`, while something else holds the ball up: it goes on planning.
    void standBy(const Observation& obs);
    /// Whether the last frame did no more than follow a route over still ground, with no stop close ahead.
    bool isRollingFreely() const;
    /// These two need a route.
    const Route& route() const { return leg().route; }
    std::size_t routePoint() const { return progress().point; }

    /// The speed that the last frame aimed for, in m/s.
    double targetSpeed() const { return targetSpeed_; }
    void measure(Metrics& metrics) const { executor_.measure(metrics); }
    const NavContext& context() const { return executor_.context(); }
    Planner& planner() { return executor_.planner(); }
    const Planner& planner() const { return executor_.planner(); }
    /// Whether the ball could roll to a place without a link.
    bool sharesGroundWith(const Vec3& place) const { return executor_.sharesGroundWith(place); }

private:
    using Status = TickStatus;
    using Tree = BehaviourTree<LocalController>;

    static Tree growTree(BallClass kind);
    static Tree linkBranch(BallClass kind);
    static Tree getFreeBranch(BallClass kind);

    const Leg& leg() const { return executor_.leg(); }
    const PlanExecutor::Progress& progress() const { return executor_.progress(); }
    std::string tick(const Observation& obs);
    [[noreturn]] void giveUp() const;

    Status plan();
    Status findFooting();
    Status catchFall();
    Status backOff(double lift);
    Status link();
    Status waitToCross();
    Status cross();
    Status closeIn();
    Status giveWay();
    Status follow();

    BallParams params_;
    PlanExecutor executor_;

    const Observation* obs_ = nullptr; ///< during a tick
    Control control_;
    double targetSpeed_ = 0;

    double airborne_ = 0;   ///< seconds in the air
    double unfooted_ = 0;   ///< seconds on the ground without a route
    double backingOff_ = 0; ///< seconds that are left of rolling `backward_`
    Vec2 backward_ = Vec2::Zero();
    bool follows_ = false; ///< the route, in this frame
    int lastTick_ = -1;    ///< a frame
};

} // namespace tiltlab::rolling
