#include "core/rolling/navigation/nav_context.h"

#include "core/rolling/navigation/nav_cache.h"
#include "core/rolling/stage/parameters.h"

namespace tiltlab::rolling {
namespace {

const Parameter leastClearance{
    .name = "clearance",
    .byDefault = 0.0,
    .min = 0,
    .max = 20,
    .unit = "m",
    .help = "Room that a route must leave between the ball and a wall, and between its centre and an edge",
    .title = "Least clearance"};
const Parameter margin{
    .name = "margin",
    .byDefault = 2.0,
    .min = 0,
    .max = 16,
    .help = "Room, in the ball's radii, that a route keeps from walls and edges wherever it can",
    .title = "Preferred clearance"};
const Parameter effort{
    .name = "effort",
    .byDefault = 0.75,
    .min = 0.05,
    .max = 1,
    .help = "Share of the tilt with which turns and braking are planned; the rest mends errors",
    .title = "Planned effort"};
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

/// Every parameter that can change the trial of a link.
Parameters parametersOfTrials() {
    using namespace parameter;
    Parameters some = all();
    std::erase_if(some, [](const Parameter& one) {
        return contains({startJitter.name, controlNoise.name, maxFrames.name, requireCoins.name}, one.name);
    });
    some.push_back(leastClearance);
    return some;
}

} // namespace

Parameters NavContext::pathParameters() {
    return grouped("Route", {leastClearance, margin});
}

Parameters NavContext::speedParameters() {
    return grouped("Speed along the route", {effort, topSpeed, edgeSpeed});
}

NavContext::NavContext(const StageAssets& assets, std::shared_ptr<const Settings> settings)
    : assets_(assets),
      settings_(std::move(settings)),
      params_(*settings_),
      minClearance_(leastClearance.number(*settings_)),
      navData_(NavData::of(assets, params_, minClearance_)) {
    static const Parameters ofTrials = parametersOfTrials();
    trialKey_ = keyOf(ofTrials, *settings_);
    planKey_ = trialKey_ + keyOf(pathParameters(), *settings_) + keyOf(speedParameters(), *settings_);
}

std::shared_ptr<const LinkValidator> NavContext::linkValidator() const {
    return assets_.cache<NavCache>().linkValidators.get(
        trialKey_, [this] { return LinkValidator(assets_, *settings_); });
}

double NavContext::preferredClearance() const {
    return minClearance_ + margin.number(*settings_) * params_.radius;
}

void NavContext::pace(Leg& leg, double limit) const {
    const Pace own{effort.number(*settings_), std::min(topSpeed.number(*settings_), limit),
                   edgeSpeed.number(*settings_)};
    // A goal of the stage ends the run, so it may be met at any speed, unless another ball can make it miss.
    const bool runsOut = leg.exit.index() == 0 && assets_.layout.otherBalls.empty() &&
                         std::ranges::any_of(assets_.layout.goals, [&](const Zone& goal) {
                             return goal.holds(leg.route.back().position, params_.radius);
                         });
    planSpeeds(leg.route, navData_->grid(leg.layer), params_, own, runsOut ? own.topSpeed : 0);
    markHazards(leg);
}

void NavContext::markHazards(Leg& leg) const {
    for (int index = 1; leg.layer == 0 && index < std::ssize(navData_->layers()); ++index) {
        const NavLayer& layer = navData_->layers()[index];
        bool sweeps = false;
        for (RoutePoint& point : leg.route) {
            cancellationPoint();
            if (layer.swept.contains(point.position +
                                     Vec3(0, 0, NavLayer::floorAllowance * params_.radius)) &&
                std::ranges::any_of(layer.cycle, [&](const Eigen::Isometry3d& placed) {
                    return layer.blocks(placed, point.position);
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
