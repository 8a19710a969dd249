#include "core/rolling/navigation/global_solver.h"

#include "core/rolling/navigation/shelf.h"
#include "core/rolling/navigation/waypoint_planner.h"
#include "core/rolling/parameters.h"

#include <fmt/format.h>

namespace tiltlab::rolling {
namespace {

const Parameter plannerName{
    .name = "planner",
    .type = ValueType::Text,
    .byDefault = std::string("grid"),
    .choices = {"grid", "navmesh", "corners", "waypoints", "rt_rrt_star", "prm", "rrt", "rrt_star"},
    .help = "The global solver that finds the route"};
const Parameter leastRoom{
    .name = "clearance",
    .byDefault = 0.0,
    .min = 0,
    .max = 20,
    .unit = "m",
    .help = "Room that a route must leave between the ball and a wall, and between its centre and an edge"};
const Parameter margin{
    .name = "margin",
    .byDefault = 2.0,
    .min = 0,
    .max = 16,
    .help = "Room, in the ball's radii, that a route keeps from walls and edges wherever it can"};
const Parameter effort{
    .name = "effort",
    .byDefault = 0.75,
    .min = 0.05,
    .max = 1,
    .help = "Share of the tilt with which turns and braking are planned; the rest mends errors"};
const Parameter topSpeed{.name = "top_speed",
                         .byDefault = 15.0,
                         .min = 0.1,
                         .max = 100,
                         .unit = "m/s",
                         .help = "The highest speed that is planned"};
const Parameter edgeSpeed{.name = "edge_speed",
                          .byDefault = 10.0,
                          .min = 0,
                          .max = 100,
                          .unit = "1/s",
                          .help = "Speed that is allowed for each metre between the route and an edge"};

std::string keyOf(const Parameters& parameters, const Settings& settings) {
    std::string key;
    for (const Parameter& parameter : parameters) {
        key += toText(parameter.in(settings));
        key += ' ';
    }
    return key;
}

Parameters thoseOfTrials() {
    using namespace parameter;
    Parameters some = all();
    std::erase_if(some, [](const Parameter& one) {
        return contains({startJitter.name, controlNoise.name, maxFrames.name, requireCoins.name}, one.name);
    });
    some.push_back(leastRoom);
    return some;
}

} // namespace

double Itinerary::length() const {
    double sum = 0;
    for (const Leg& leg : legs) {
        sum += leg.route.back().along;
        if (const auto* leap = std::get_if<Leap>(&leg.exit)) {
            sum += ((leap->means == Leap::Means::Teleporter ? leap->brink : leap->target) -
                    leg.route.back().position)
                       .head<2>()
                       .norm();
        }
    }
    return sum;
}

Parameters GlobalSolver::wayParameters() {
    return {plannerName, leastRoom, margin};
}

Parameters GlobalSolver::parameters() {
    return {plannerName, leastRoom, margin, effort, topSpeed, edgeSpeed};
}

GlobalSolver::GlobalSolver(const Course& course, const Settings& settings)
    : course_(course),
      settings_(settings),
      can_(settings),
      planner_(static_cast<Planner>(plannerName.choice(settings))),
      clearance_(leastRoom.number(settings)),
      atlas_(Atlas::of(course, can_, clearance_)) {
    static const Parameters ofTrials = thoseOfTrials();
    trialKey_ = keyOf(ofTrials, settings);
    planKey_ = trialKey_ + keyOf(parameters(), settings);
}

std::shared_ptr<const Itinerary> GlobalSolver::plan(Spot start, std::span<const Zone> goals,
                                                    const Setbacks& setbacks) const {
    if (!setbacks.stuckAt.empty() || !setbacks.failedExits.empty()) {
        return std::make_shared<Itinerary>(
            make(start, goals, setbacks)); // no other run will ask for this one
    }
    std::string key = fmt::format("{} {} {}", planKey_, start.deck, start.node);
    for (const Zone& goal : goals) {
        fmt::format_to(std::back_inserter(key), " {} {} {} {} {}", goal.position.x, goal.position.y,
                       goal.position.z, goal.radius, goal.height.value_or(0));
    }
    return course_.navigation->itineraries.get(key, [&] { return make(start, goals, setbacks); });
}

Itinerary GlobalSolver::make(Spot start, std::span<const Zone> goals, const Setbacks& setbacks) const {
    const auto leaps =
        course_.navigation->leapBooks.get(trialKey_, [this] { return LeapBook(course_, settings_); });

    const LegSearch search{
        *atlas_, course_.layout, can_, *leaps, {1.5 * room(), setbacks.stuckAt}, setbacks.failedExits};
    const Goals places = goalsIn(atlas_->terrain(), goals);
    const bool byHand = planner_ == Planner::Waypoints;
    Itinerary itinerary{byHand ? legsByWaypoints(search, start, places, parameter::ballClass.text(settings_))
                               : search.legs(start, places)};

    for (Leg& leg : itinerary.legs) {
        const Terrain& terrain = atlas_->terrain(leg.deck);
        if (samples() && leg.deck == 0) {
            leg.route = {{terrain.position(leg.way.front()), leg.way.front()}};
            continue;
        }
        const double freedom = (byHand || !setbacks.stuckAt.empty() ? 3 : 18) * can_.radius;
        leg.route = shapeRoute(terrain, byHand ? leg.way : wayOver(leg, search.tolls), room(), freedom);
        pace(leg);
    }
    return itinerary;
}

double GlobalSolver::room() const {
    return clearance_ + margin.number(settings_) * can_.radius;
}

void GlobalSolver::pace(Leg& leg, double limit) const {
    const Pace own{effort.number(settings_), std::min(topSpeed.number(settings_), limit),
                   edgeSpeed.number(settings_)};
    // A goal of the stage ends the run, so it may be met at any speed, unless another ball can make it miss.
    const bool runsOut = leg.exit.index() == 0 && course_.layout.otherBalls.empty() &&
                         std::ranges::any_of(course_.layout.goals, [&](const Zone& goal) {
                             return goal.holds(leg.route.back().position, can_.radius);
                         });
    planSpeeds(leg.route, atlas_->terrain(leg.deck), can_, own, runsOut ? own.topSpeed : 0);
    markHazards(leg);
}

/// Only the grid can price the places where the ball got stuck. It also stands in where a mesh fails.
std::vector<Node> GlobalSolver::wayOver(const Leg& leg, const Tolls& tolls) const {
    const Spot from{leg.deck, leg.way.front()};
    std::vector<Node> way;
    if (planner_ == Planner::Navmesh && tolls.avoided.empty()) {
        way = atlas_->navmesh(from)->way(from.node, leg.way.back());
    } else if (planner_ == Planner::Corners && tolls.avoided.empty()) {
        way = atlas_->cornerGraph(from)->way(from.node, leg.way.back());
    }
    return way.empty() ? gridWay(atlas_->terrain(leg.deck), from.node, leg.way.back(), tolls) : way;
}

void GlobalSolver::markHazards(Leg& leg) const {
    for (int index = 1; leg.deck == 0 && index < std::ssize(atlas_->decks()); ++index) {
        const Deck& deck = atlas_->decks()[index];
        bool sweeps = false;
        for (RoutePoint& point : leg.route) {
            if (deck.swept.contains(point.position + Vec3(0, 0, 0.3 * can_.radius)) &&
                std::ranges::any_of(deck.round, [&](const Eigen::Isometry3d& placed) {
                    return deck.blocks(placed, point.position);
                })) {
                point.swept = sweeps = true;
            }
        }
        if (sweeps) {
            leg.hazards.push_back(index);
        }
    }
}

} // namespace tiltlab::rolling
