#include "core/rolling/agents/later_heuristics.h"

namespace tiltlab::rolling {
namespace {

const Parameter edgeDistance{.name = "edge_distance",
                             .byDefault = 1.5,
                             .min = 0,
                             .max = 100,
                             .unit = "m",
                             .help = "The ball is near an edge within this, or within its braking distance"};
const Parameter stuckRadius{.name = "stuck_radius",
                            .byDefault = 1.5,
                            .min = 0,
                            .max = 100,
                            .unit = "m",
                            .help = "A ball that stays within this for stuck_seconds is stuck"};
const Parameter stuckSeconds{.name = "stuck_seconds",
                             .byDefault = 2.0,
                             .min = 0.1,
                             .max = 1000,
                             .unit = "s",
                             .help = "How long it takes to count as stuck, and how long that lasts"};
const Parameter visitCell{.name = "visit_cell",
                          .byDefault = 2.0,
                          .min = 0.1,
                          .max = 100,
                          .unit = "m",
                          .help = "Side of the squares in which visits are remembered"};

const std::vector<Vec2> eightWays = compass(1);

Vec2 shown(const Observation& seen, const LayerStyle& layer, const Vec2& pull) {
    drawPull(seen, layer, pull);
    return pull;
}

bool groundAt(const Observation& seen, const Abilities& can, const Vec2& offset) {
    return seen.hasGroundAt(offset, offset.norm(), can.radius);
}

} // namespace

Parameters LaterHeuristics::parameters() {
    return {edgeDistance, stuckRadius, stuckSeconds, visitCell};
}

LaterHeuristics::LaterHeuristics(const Briefing& briefing)
    : can_(briefing.settings),
      edgeDistance_(edgeDistance.number(briefing.settings)),
      stuckRadius_(stuckRadius.number(briefing.settings)),
      stuckFrames_(static_cast<int>(stuckSeconds.number(briefing.settings) / can_.stepSeconds)),
      visitCell_(visitCell.number(briefing.settings)),
      random_(briefing.seed, "unstick") {}

LaterHeuristics::Cell LaterHeuristics::cellOf(const Vec2& place) const {
    return {std::llround(place.x() / visitCell_), std::llround(place.y() / visitCell_)};
}

double LaterHeuristics::freeRun(const Observation& seen, const Vec2& heading, double most) const {
    constexpr int steps = 8;
    double run = most;
    for (int step = steps; step > 0; --step) {
        run = groundAt(seen, can_, most * step / steps * heading) ? run : most * (step - 1) / steps;
    }
    const std::optional<RayHit> hit =
        run > 0 ? seen.ground.cast(seen.position, seen.position + run * level(heading)) : std::nullopt;
    return hit && hit->isWall() ? hit->share * run : run;
}

double LaterHeuristics::brakingDistance(const Observation& seen) const {
    constexpr double lag = 0.15; // s, of the tilt
    const double speed = seen.velocity.head<2>().norm();
    return can_.radius + lag * speed + speed * speed / (2 * std::max(can_.groundPull(), 0.1));
}

void LaterHeuristics::observe(const Observation& seen) {
    const Vec2 position = seen.position.head<2>();
    visits_[cellOf(position)] += can_.stepSeconds;
    if (seen.frame == 0 || (position - lingeringAt_).norm() > stuckRadius_) {
        lingeringAt_ = position;
        lingeringSince_ = seen.frame;
    } else if (seen.frame - lingeringSince_ >= stuckFrames_) {
        lingeringSince_ = seen.frame;
        stuckUntil_ = seen.frame + stuckFrames_;
        double best = -1;
        for (const Vec2& heading : eightWays) {
            const double appeal = freeRun(seen, heading, 4 * stuckRadius_) * random_.uniform(0.5, 1);
            if (appeal > best) {
                best = appeal;
                wayOut_ = heading;
            }
        }
    }
}

bool LaterHeuristics::isNearEdge(const Observation& seen) const {
    const Vec2 ahead = brakingDistance(seen) * seen.velocity.head<2>().normalized();
    return !groundAt(seen, can_, ahead) || !groundAt(seen, can_, ahead / 2) ||
           std::ranges::any_of(eightWays, [&](const Vec2& heading) {
               return !groundAt(seen, can_, edgeDistance_ * heading);
           });
}

Vec2 LaterHeuristics::slope(const Observation& seen) const {
    constexpr LayerStyle layer{"Slope", "The pull that would hold the ball on its slope", 7, true};
    return shown(seen, layer,
                 can_.tilt > 0 ? atMost(-seen.groundNormal.head<2>() / can_.tilt, 1) : Vec2::Zero());
}

Vec2 LaterHeuristics::brake(const Observation& seen) const {
    constexpr LayerStyle layer{"Brake", "Against the velocity, when an edge or a wall is too near", 6, true};
    constexpr double foresight = 2; // braking distances, at which it begins
    constexpr double veer = 0.5;
    const Vec2 velocity = seen.velocity.head<2>();
    const double needed = brakingDistance(seen);
    const double run = velocity.isZero() ? 0 : freeRun(seen, velocity.normalized(), foresight * needed);
    const double urgency = std::min(1.0, 2 * (foresight - run / needed));
    Vec2 pull = -velocity.normalized();
    if (urgency > 0 && !velocity.isZero()) {
        const auto roomTo = [&](double side) {
            return freeRun(seen, (velocity + side * leftOf(velocity)).normalized(), 2 * needed + 2);
        };
        const double side = roomTo(0.5) + roomTo(1.5) > roomTo(-0.5) + roomTo(-1.5) ? veer : -veer;
        pull = (pull - side * leftOf(pull)).normalized();
    }
    return shown(seen, layer, urgency * std::min(1.0, velocity.norm()) * pull);
}

Vec2 LaterHeuristics::unstick(const Observation& seen) const {
    constexpr LayerStyle layer{"Unstick", "The way out that was picked when the ball got stuck", 4, true};
    return shown(seen, layer, isStuck(seen) ? wayOut_ : Vec2::Zero());
}

Vec2 LaterHeuristics::explore(const Observation& seen) const {
    constexpr LayerStyle layer{"Explore", "Toward ground where the ball has been least", 5, true};
    const double reach = 1.5 * visitCell_;
    Vec2 pull = Vec2::Zero();
    for (const Vec2& heading : eightWays) {
        const double run = freeRun(seen, heading, reach);
        const auto visit = visits_.find(cellOf(seen.position.head<2>() + run * heading));
        pull += run / reach / (1 + 4 * (visit == visits_.end() ? 0 : visit->second)) * heading;
    }
    return shown(seen, layer, atMost(pull, 1));
}

} // namespace tiltlab::rolling
