#include "core/rolling/navigation/subgoal.h"

#include "core/rolling/simulation/ball_setup.h"
#include "core/rolling/stage/parameters.h"

namespace tiltlab::rolling {
namespace {

constexpr double quarryReach = 4; // radii: the zone round a goal that moves
/// A plan to a goal that moves holds until it has gone two radii, and its distance over this.
constexpr double distanceOverDrift = 5;

/// The switches that are off, and would start a body that the way rides on or that is in it.
std::vector<std::size_t> switchesFor(const Planner& planner, const GlobalPlan& plan,
                                     const StageState& stageState) {
    const StageLayout& layout = planner.context().assets().layout;
    std::vector<std::size_t> wanted;
    const auto consider = [&](const NavLayer& layer) {
        for (std::size_t toggle = 0; toggle < layout.switches.size() && layer.body >= 0; ++toggle) {
            if (!stageState.isOn(toggle) &&
                works(layout, layout.switches[toggle], layout.bodies[layer.body])) {
                wanted.push_back(toggle);
            }
        }
    };
    for (const Leg& leg : plan.legs) {
        consider(planner.context().navData().layers()[leg.layer]);
        for (const int hazard : leg.hazards) {
            const NavLayer& layer = planner.context().navData().layers()[hazard];
            const Eigen::Isometry3d placed = layer.placement(stageState);
            if (std::ranges::any_of(leg.route, [&](const RoutePoint& point) {
                    return point.swept && layer.blocks(placed, point.position);
                })) {
                consider(layer);
            }
        }
    }
    return wanted;
}

Subgoal mainSubgoal(const Planner& planner, const Observation& obs, NavNode start,
                    const Blacklist& blacklist) {
    const StageLayout& layout = planner.context().assets().layout;
    const StageState& stageState = obs.ground.stageState;
    const double radius = planner.context().params().radius;
    if (obs.self == player && parameter::requireCoins.boolean(planner.context().settings()) &&
        stageState.coins() < layout.requiredCoins) {
        std::vector<Zone> coins;
        for (std::size_t coin = 0; coin < layout.coins.size(); ++coin) {
            if (!stageState.isCollected(coin)) {
                coins.push_back({layout.coins[coin].position, radius + Coin::radius / 2});
            }
        }
        return {.plan = planner.plan(start, coins, blacklist), .coins = stageState.coins()};
    }
    const auto isSought = [&](const Zone& goal) { return toVector(goal.position) == obs.goal; };
    if (std::ranges::none_of(layout.goals, isSought) && (layout.hasGoal() || obs.goal != obs.position)) {
        return {.plan =
                    planner.plan(start, std::array{Zone{toPoint(obs.goal), quarryReach * radius}}, blacklist),
                .quarry = obs.goal};
    }
    return {planner.plan(start, layout.goals, blacklist)};
}

} // namespace

bool Subgoal::isOver(const Observation& obs, double radius) const {
    const StageState& stageState = obs.ground.stageState;
    return (toggle && stageState.isOn(*toggle)) || (coins && stageState.coins() != *coins) ||
           (quarry &&
            (obs.goal - *quarry).norm() > 2 * radius + (obs.goal - obs.position).norm() / distanceOverDrift);
}

Subgoal nextSubgoal(const Planner& planner, const Observation& obs, NavNode start,
                    const Blacklist& blacklist) {
    Subgoal subgoal = mainSubgoal(planner, obs, start, blacklist);
    std::set<std::size_t> considered;
    for (bool changed = obs.self == player; changed;) { // the way to a switch may need another
        changed = false;
        for (const std::size_t toggle : switchesFor(planner, *subgoal.plan, obs.ground.stageState)) {
            if (!considered.insert(toggle).second) {
                continue;
            }
            const auto detour = planner.plan(
                start, std::array{planner.context().assets().layout.switches[toggle].zone}, blacklist);
            if (!detour->legs.empty() &&
                std::ranges::count(switchesFor(planner, *detour, obs.ground.stageState), toggle) == 0) {
                subgoal = {detour, toggle};
                changed = true;
                break;
            }
        }
    }
    return subgoal;
}

} // namespace tiltlab::rolling
