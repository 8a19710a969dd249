#include "core/rolling/navigation/planner_kinds.h"
#include "core/rolling/stage/parameters.h"

#include <utility>

namespace tiltlab::rolling {
namespace {

class WaypointSearch {
public:
    WaypointSearch(const LegSearch& search, std::string ballClass)
        : search_(search), waypoints_(search.layout.waypoints), ballClass_(std::move(ballClass)) {
        constexpr double snapDistance = 5; // radii, from a waypoint to ground
        constexpr double beyondDevice = 3; // radii; a waypoint may lie in the middle of a device
        double reach = snapDistance * search.params.radius;
        for (const auto* devices : {&search.layout.jumpPads, &search.layout.teleporters}) {
            std::ranges::for_each(*devices, [&](const Launcher& device) {
                reach = std::max(reach, device.zone.radius + beyondDevice * search.params.radius);
            });
        }
        const StageState atTheStart(search.layout);
        for (const Waypoint& waypoint : waypoints_) {
            spots_.push_back(search.navData.locate(toVector(waypoint.position), atTheStart, reach));
        }
    }

    std::vector<Leg> legs(NavNode start, const Goals& goals) {
        const Node first = nearestWaypoint(positionOf(start));
        std::map<Node, Goals> lasts;
        std::ranges::for_each(goals.spots, [&](NavNode goal) {
            lasts[nearestWaypoint(positionOf(goal))].spots.push_back(goal);
        });
        std::ranges::for_each(goals.aloft,
                              [&](const Vec3& goal) { lasts[nearestWaypoint(goal)].aloft.push_back(goal); });
        if (first == noNode) {
            return {};
        }
        std::vector<Node> waypoints = paths::aStar(
                                          first, [&](Node waypoint) { return lasts.contains(waypoint); },
                                          [this](Node waypoint, auto offer) { expand(waypoint, offer); },
                                          [](Node /*waypoint*/) { return 0.0; })
                                          .value_or(paths::GraphPath())
                                          .nodes;
        if (waypoints.size() > 1 && sees(start, spots_[waypoints[1]]) &&
            between(start, spots_[waypoints[1]]) < between(spots_[first], spots_[waypoints[1]])) {
            waypoints.erase(waypoints.begin()); // it is past the first already
        }
        std::vector<Leg> all;
        for (const Node waypoint : waypoints) {
            if (!extend(all, search_.legs(start, {{spots_[waypoint]}}))) {
                return {};
            }
            start = spots_[waypoint];
        }
        return !waypoints.empty() && extend(all, search_.legs(start, lasts.at(waypoints.back())))
                   ? all
                   : std::vector<Leg>();
    }

private:
    Vec3 positionOf(NavNode spot) const { return search_.navData.grid(spot.layer).position(spot.node); }
    double between(NavNode a, NavNode b) const { return (positionOf(a) - positionOf(b)).norm(); }
    bool sees(NavNode a, NavNode b) const {
        return a.layer == b.layer && search_.navData.grid(a.layer).sees(a.node, b.node);
    }

    /// A waypoint that is in sight counts as nearer than any that is not.
    Node nearestWaypoint(const Vec3& position) const {
        const NavNode here{0, search_.navData.grid().nearest(position, search_.params.radius)};
        Node best = noNode;
        std::pair least{true, HUGE_VAL};
        for (Node waypoint = 0; waypoint < spots_.size(); ++waypoint) {
            if (spots_[waypoint].node == noNode) {
                continue;
            }
            const std::pair rank{here.node == noNode || !sees(here, spots_[waypoint]),
                                 (positionOf(spots_[waypoint]) - position).norm()};
            best = rank < least ? waypoint : best;
            least = std::min(least, rank);
        }
        return best;
    }

    bool isPassable(NavNode from, NavNode to) const {
        if (to.node == noNode || sees(from, to)) {
            return to.node != noNode;
        }
        const std::vector<Leg> legs = search_.legs(from, {{to}});
        if (legs.size() != 1) {
            return !legs.empty();
        }
        const WalkableGrid& grid = search_.navData.grid(from.layer);
        const std::vector<Node> path = gridPath(grid, from.node, to.node, {});
        const Eigen::ParametrizedLine<double, 2> line =
            Eigen::ParametrizedLine<double, 2>::Through(positionOf(from).head<2>(), positionOf(to).head<2>());
        constexpr double furthestAside = 4; // radii from the edge as it is drawn
        return std::ranges::all_of(path, [&](Node node) {
            return line.distance(grid.position(node).head<2>()) < furthestAside * search_.params.radius;
        });
    }

    template <class Offer>
    void expand(Node waypoint, Offer offer) const {
        for (const auto& [to, classes] : waypoints_[waypoint].edges) {
            if ((classes.empty() || contains(classes, ballClass_)) &&
                isPassable(spots_[waypoint], spots_[to])) {
                offer(static_cast<Node>(to), between(spots_[waypoint], spots_[to]));
            }
        }
    }

    static bool extend(std::vector<Leg>& legs, std::vector<Leg> more) {
        if (more.empty()) {
            return false;
        }
        if (!legs.empty()) {
            more.front().path.insert(more.front().path.begin(), legs.back().path.begin(),
                                     legs.back().path.end());
            legs.pop_back();
        }
        std::ranges::move(more, std::back_inserter(legs));
        return true;
    }

    const LegSearch& search_;
    const std::vector<Waypoint>& waypoints_;
    std::string ballClass_;
    std::vector<NavNode> spots_; ///< the node of each waypoint
};

class WaypointPlanner : public Planner {
public:
    using Planner::Planner;

    std::string whyNoWay() const override {
        return context().assets().layout.waypoints.empty()
                   ? "the stage has no waypoints; add some, or choose another planner"
                   : "no way over the waypoints leads to a goal " + forThisBall();
    }

    void adopt(const GlobalPlan& plan, Recording* recording) override {
        Planner::adopt(plan, recording);
        if (recording != nullptr && !std::exchange(drawn_, true)) {
            drawWaypoints(context().assets().layout, *recording);
        }
    }

private:
    std::vector<Leg> findLegs(const LegSearch& search, NavNode start, const Goals& goals) const override {
        return WaypointSearch(search, parameter::ballClass.text(context().settings())).legs(start, goals);
    }

    void layRoute(Leg& leg, const Penalties& /*penalties*/) const override {
        smoothInto(leg, leg.path, tightFit);
    }
    void drawIsland(Recording& /*recording*/, Node /*node*/) const override {}

    bool drawn_ = false;
};

} // namespace

Polymorphic<Planner> makeWaypointPlanner(const std::shared_ptr<const NavContext>& context) {
    return std::make_unique<WaypointPlanner>(context);
}

} // namespace tiltlab::rolling
