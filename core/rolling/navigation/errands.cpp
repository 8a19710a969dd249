#include "core/rolling/navigation/errands.h"

#include "core/rolling/parameters.h"

namespace tiltlab::rolling {
namespace {

/// The switches that are off, and would start a body that the way rides on or that is in it.
std::vector<std::size_t> switchesFor(const GlobalSolver& solver, const Itinerary& itinerary,
                                     const Machinery& machinery) {
    const StageLayout& layout = solver.course().layout;
    std::vector<std::size_t> wanted;
    const auto consider = [&](const Deck& deck) {
        for (std::size_t toggle = 0; toggle < layout.switches.size() && deck.body >= 0; ++toggle) {
            if (!machinery.isOn(toggle) && works(layout, layout.switches[toggle], layout.bodies[deck.body])) {
                wanted.push_back(toggle);
            }
        }
    };
    for (const Leg& leg : itinerary.legs) {
        consider(solver.atlas().decks()[leg.deck]);
        for (const int hazard : leg.hazards) {
            const Deck& deck = solver.atlas().decks()[hazard];
            const Eigen::Isometry3d placed = deck.placement(machinery);
            if (std::ranges::any_of(leg.route, [&](const RoutePoint& point) {
                    return point.swept && deck.blocks(placed, point.position);
                })) {
                consider(deck);
            }
        }
    }
    return wanted;
}

Errand mainErrand(const GlobalSolver& solver, const Observation& seen, Spot start, const Setbacks& setbacks) {
    const StageLayout& layout = solver.course().layout;
    const Machinery& machinery = seen.ground.machinery;
    const double radius = solver.can().radius;
    if (seen.self == 0 && parameter::requireCoins.boolean(solver.settings()) &&
        machinery.coins() < layout.requiredCoins) {
        std::vector<Zone> coins;
        for (std::size_t coin = 0; coin < layout.coins.size(); ++coin) {
            if (!machinery.isCollected(coin)) {
                coins.push_back({layout.coins[coin].position, radius + Coin::radius / 2});
            }
        }
        return {.itinerary = solver.plan(start, coins, setbacks), .coins = machinery.coins()};
    }
    const auto isSought = [&](const Zone& goal) { return toVector(goal.position) == seen.goal; };
    if (std::ranges::none_of(layout.goals, isSought) && (layout.hasGoal() || seen.goal != seen.position)) {
        return {.itinerary = solver.plan(start, std::array{Zone{toPoint(seen.goal), 4 * radius}}, setbacks),
                .quarry = seen.goal};
    }
    return {solver.plan(start, layout.goals, setbacks)};
}

} // namespace

bool Errand::isOver(const Observation& seen, double radius) const {
    const Machinery& machinery = seen.ground.machinery;
    return (toggle && machinery.isOn(*toggle)) || (coins && machinery.coins() != *coins) ||
           (quarry && (seen.goal - *quarry).norm() > 2 * radius + (seen.goal - seen.position).norm() / 5);
}

Errand nextErrand(const GlobalSolver& solver, const Observation& seen, Spot start, const Setbacks& setbacks) {
    Errand errand = mainErrand(solver, seen, start, setbacks);
    std::set<std::size_t> considered;
    for (bool changed = seen.self == 0; changed;) { // the way to a switch may need another
        changed = false;
        for (const std::size_t toggle : switchesFor(solver, *errand.itinerary, seen.ground.machinery)) {
            if (!considered.insert(toggle).second) {
                continue;
            }
            const auto detour =
                solver.plan(start, std::array{solver.course().layout.switches[toggle].zone}, setbacks);
            if (!detour->legs.empty() &&
                std::ranges::count(switchesFor(solver, *detour, seen.ground.machinery), toggle) == 0) {
                errand = {detour, toggle};
                changed = true;
                break;
            }
        }
    }
    return errand;
}

} // namespace tiltlab::rolling
