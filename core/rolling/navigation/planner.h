// The global solver: it finds a whole way to a goal, ready to be rolled. All eight planners have this
// interface.
#pragma once

#include "core/base/polymorphic.h"
#include "core/paths/space.h"
#include "core/rolling/navigation/nav_context.h"
#include "core/rolling/simulation/observation.h"

namespace tiltlab::rolling {

/// The legs from a start to a goal, one for each island on the way.
struct GlobalPlan {
    std::vector<Leg> legs; ///< none where there is no way

    /// The level length of its routes and links, in metres.
    double length() const;
};

/// What has gone wrong in a ball's run, for later plans to avoid.
struct Blacklist {
    std::vector<Vec3> stuckAt;
    std::set<NavNode> failedExits; ///< links and crossings, by where they lead
};

/// The planner of one ball in one run. By itself it is the planner `grid`: A* on the walkable grid. The
/// others replace some of its steps.
class Planner {
public:
    /// The parameters that decide where a route leads, `planner` among them.
    static Parameters pathParameters();
    /// All parameters of all planners.
    static Parameters parameters();
    /// The metrics of all planners. Each leaves those of the others empty.
    static std::vector<Column> metricColumns();

    explicit Planner(std::shared_ptr<const NavContext> context) : context_(std::move(context)) {}
    virtual ~Planner() = default;

    const NavContext& context() const { return *context_; }

    /// A plan to whichever of the zones is cheapest to reach. Without a blacklist, it comes from the stage's
    /// cache.
    std::shared_ptr<const GlobalPlan> plan(NavNode start, std::span<const Zone> goals,
                                           const Blacklist& blacklist) const;
    /// Why there is no plan, in words for the user.
    virtual std::string whyNoWay() const;

    /// The ball has taken up a plan. `recording` may be null.
    virtual void adopt(const GlobalPlan& plan, Recording* recording);
    /// The leg to roll in place of a planned one, if this planner goes on planning while the ball rolls; else
    /// null.
    virtual const Leg* liveLeg(const Leg& /*planned*/) const { return nullptr; }
    /// A frame's planning of a live leg, from the node that the ball is at. Returns whether the live leg has
    /// changed, as it does at once if it is `fresh`.
    virtual bool replan(const Observation& /*obs*/, const Leg& /*planned*/, Node /*at*/,
                        const Blacklist& /*blacklist*/, bool /*fresh*/) {
        return false;
    }
    /// Prices the Smart Map's obstacles for live legs. Without this, its boxes block.
    virtual void setObstacles(const std::vector<paths::DynamicObstacle>& /*obstacles*/) {}
    /// The whole path of the live leg.
    virtual std::span<const paths::State> pathAhead() const { return {}; }

    /// Adds the values of this planner's metrics.
    virtual void measure(Metrics& metrics) const;

protected:
    /// How far smoothing may move a path aside, in radii.
    static constexpr double looseFit = 18;
    static constexpr double tightFit = 3;

    // A plan is shared between runs, so these four depend on nothing but the context and their arguments.

    /// The islands on the way, and how each is left for the next.
    virtual std::vector<Leg> findLegs(const LegSearch& search, NavNode start, const Goals& goals) const {
        return search.legs(start, goals);
    }
    /// The nodes of a path over a leg's island.
    virtual std::vector<Node> findPath(const Leg& leg, const Penalties& penalties) const;
    /// The same, on a graph other than the grid, which stands in where this finds none.
    virtual std::vector<Node> findOwnPath(const Leg& /*leg*/) const { return {}; }
    /// Gives a leg its route.
    virtual void layRoute(Leg& leg, const Penalties& penalties) const;

    /// Smooths a path into a leg's route, by at most `fit` radii aside, and gives that its speeds.
    void smoothInto(Leg& leg, const std::vector<Node>& path, double fit) const;
    /// Draws the planner's own picture of the island of the still layer that a node is on.
    virtual void drawIsland(Recording& recording, Node node) const;
    /// "for a roller of radius 0.4 with a clearance of 0"
    std::string forThisBall() const;

private:
    GlobalPlan makePlan(NavNode start, std::span<const Zone> goals, const Blacklist& blacklist) const;

    std::shared_ptr<const NavContext> context_;
    std::optional<double> firstLength_; ///< of the first plan that was adopted
    std::set<int> drawnIslands_;
};

/// The planner that the context's settings name.
Polymorphic<Planner> makePlanner(const std::shared_ptr<const NavContext>& context, std::uint64_t seed);

/// The names of the planners that have live legs, and so steer round other balls and obstacles.
Names realTimePlannerNames();

} // namespace tiltlab::rolling
