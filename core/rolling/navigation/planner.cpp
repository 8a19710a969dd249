#include "core/rolling/navigation/planner.h"

#include "core/rolling/navigation/nav_cache.h"
#include "core/rolling/navigation/plan_drawing.h"
#include "core/rolling/stage/parameters.h"

#include <fmt/format.h>

namespace tiltlab::rolling {

double GlobalPlan::length() const {
    double sum = 0;
    for (const Leg& leg : legs) {
        sum += leg.route.back().along;
        if (const auto* link = std::get_if<OffMeshLink>(&leg.exit)) {
            const Vec3& end = link->means == OffMeshLink::Means::Teleporter ? link->brink : link->target;
            sum += (end - leg.route.back().position).head<2>().norm();
        }
    }
    return sum;
}

std::shared_ptr<const GlobalPlan> Planner::plan(NavNode start, std::span<const Zone> goals,
                                                const Blacklist& blacklist) const {
    if (!blacklist.stuckAt.empty() || !blacklist.failedExits.empty()) { // no other run will ask for this one
        return std::make_shared<GlobalPlan>(makePlan(start, goals, blacklist));
    }
    std::string key =
        fmt::format("{} {} {} {}", typeid(*this).name(), context_->planKey(), start.layer, start.node);
    for (const Zone& goal : goals) {
        fmt::format_to(std::back_inserter(key), " {} {} {} {} {}", goal.position.x, goal.position.y,
                       goal.position.z, goal.radius, goal.height.value_or(0));
    }
    return context_->assets().cache<NavCache>().plans.get(key,
                                                          [&] { return makePlan(start, goals, blacklist); });
}

GlobalPlan Planner::makePlan(NavNode start, std::span<const Zone> goals, const Blacklist& blacklist) const {
    constexpr double soughtClearance = 1.5; // times the preferred one, which leaves smoothing some play
    const NavContext& nav = context();
    const std::shared_ptr<const LinkValidator> links = nav.linkValidator();
    const LegSearch search{nav.navData(),
                           nav.assets().layout,
                           nav.params(),
                           *links,
                           {soughtClearance * nav.preferredClearance(), blacklist.stuckAt},
                           blacklist.failedExits};
    GlobalPlan plan{findLegs(search, start, goalsIn(nav.navData().grid(), goals))};
    for (Leg& leg : plan.legs) {
        layRoute(leg, search.penalties);
    }
    return plan;
}

std::vector<Node> Planner::findPath(const Leg& leg, const Penalties& penalties) const {
    // Only the grid can price the places where the ball got stuck.
    const std::vector<Node> own = penalties.avoided.empty() ? findOwnPath(leg) : std::vector<Node>();
    return own.empty()
               ? gridPath(context_->navData().grid(leg.layer), leg.path.front(), leg.path.back(), penalties)
               : own;
}

void Planner::layRoute(Leg& leg, const Penalties& penalties) const {
    // Smoothing knows nothing of the places where the ball got stuck, and must not lead back over them.
    smoothInto(leg, findPath(leg, penalties), penalties.avoided.empty() ? looseFit : tightFit);
}

void Planner::smoothInto(Leg& leg, const std::vector<Node>& path, double fit) const {
    leg.route = shapeRoute(context_->navData().grid(leg.layer), path, context_->preferredClearance(),
                           fit * context_->params().radius);
    context_->pace(leg);
}

std::string Planner::forThisBall() const {
    return fmt::format("for a {} of radius {} with a clearance of {}",
                       parameter::ballClass.text(context_->settings()), context_->params().radius,
                       context_->minClearance());
}

std::string Planner::whyNoWay() const {
    return "no way leads to a goal " + forThisBall();
}

void Planner::adopt(const GlobalPlan& plan, Recording* recording) {
    firstLength_ = firstLength_.value_or(plan.length());
    if (recording == nullptr) {
        return;
    }
    drawPlan(*recording, plan);
    for (const Leg& leg : plan.legs) {
        if (leg.layer == 0 &&
            drawnIslands_.insert(context_->navData().islandOf({0, leg.path.front()})).second) {
            drawIsland(*recording, leg.path.front());
        }
    }
}

void Planner::drawIsland(Recording& recording, Node node) const {
    drawGrid(recording, context_->navData().grid(), context_->navData().grid().islandOf(node));
}

void Planner::measure(Metrics& metrics) const {
    metrics["route_length"] = firstLength_ ? Value(*firstLength_) : Value();
}

} // namespace tiltlab::rolling
