#include "core/rolling/agents/adaptive_heuristics.h"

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
                             .help = "How long it takes to count as stuck, and how long that lasts",
                             .title = "Time to count as stuck"};
const Parameter visitCell{.name = "visit_cell",
                          .byDefault = 2.0,
                          .min = 0.1,
                          .max = 100,
                          .unit = "m",
                          .help = "Side of the squares in which visits are remembered",
                          .title = "Size of a visited cell"};

const std::vector<Vec2> eightWays = compass(1);

Vec2 shown(const Observation& obs, const LayerStyle& layer, const Vec2& pull) {
    drawPull(obs, layer, pull);
    return pull;
}

bool groundAt(const Observation& obs, const BallParams& params, const Vec2& offset) {
    return obs.hasGroundAt(offset, offset.norm(), params.radius);
}

/// How far the ball could roll that way before an edge or a wall, up to `most`.
double freeRun(const Observation& obs, const BallParams& params, const Vec2& heading, double most) {
    constexpr int steps = 8;
    double run = most;
    for (int step = steps; step > 0; --step) {
        run = groundAt(obs, params, most * step / steps * heading) ? run : most * (step - 1) / steps;
    }
    const std::optional<RayHit> hit =
        run > 0 ? obs.ground.cast(obs.position, obs.position + run * level(heading)) : std::nullopt;
    return hit && hit->isWall() ? hit->fraction * run : run;
}

double stoppingDistance(const Observation& obs, const BallParams& params) {
    constexpr double lag = 0.15; // s, of the tilt
    const double speed = obs.velocity.head<2>().norm();
    return params.radius + lag * speed + speed * speed / (2 * params.brakingPull());
}

} // namespace

Parameters adaptiveHeuristicParameters() {
    return grouped("Heuristics", {edgeDistance, stuckRadius, stuckSeconds, visitCell});
}

UnstickHeuristic::UnstickHeuristic(const AgentContext& context)
    : params_(context.settings()),
      stuckRadius_(stuckRadius.number(context.settings())),
      stuckFrames_(static_cast<int>(stuckSeconds.number(context.settings()) / params_.stepSeconds)),
      random_(context.seed, "unstick") {}

void UnstickHeuristic::observe(const Observation& obs) {
    const Vec2 position = obs.position.head<2>();
    if (obs.frame == 0 || (position - lingeringAt_).norm() > stuckRadius_) {
        lingeringAt_ = position;
        lingeringSince_ = obs.frame;
    } else if (obs.frame - lingeringSince_ >= stuckFrames_) {
        lingeringSince_ = obs.frame;
        stuckUntil_ = obs.frame + stuckFrames_;
        double best = -1;
        for (const Vec2& heading : eightWays) {
            const double appeal = freeRun(obs, params_, heading, 4 * stuckRadius_) * random_.uniform(0.5, 1);
            if (appeal > best) {
                best = appeal;
                wayOut_ = heading;
            }
        }
    }
}

Vec2 UnstickHeuristic::pull(const Observation& obs) const {
    constexpr LayerStyle layer{"Unstick", "The way out that was picked when the ball got stuck", 4, true};
    return shown(obs, layer, isStuck(obs) ? wayOut_ : Vec2::Zero());
}

EdgeSensor::EdgeSensor(const Settings& settings)
    : params_(settings), distance_(edgeDistance.number(settings)) {}

bool EdgeSensor::isNearEdge(const Observation& obs) const {
    const Vec2 ahead = stoppingDistance(obs, params_) * obs.velocity.head<2>().normalized();
    return !groundAt(obs, params_, ahead) || !groundAt(obs, params_, ahead / 2) ||
           std::ranges::any_of(
               eightWays, [&](const Vec2& heading) { return !groundAt(obs, params_, distance_ * heading); });
}

Vec2 slopePull(const Observation& obs, const BallParams& params) {
    constexpr LayerStyle layer{"Slope", "The pull that would hold the ball on its slope", 7, true};
    return shown(obs, layer,
                 params.tilt > 0 ? atMost(-obs.groundNormal.head<2>() / params.tilt, 1) : Vec2::Zero());
}

Vec2 brakePull(const Observation& obs, const BallParams& params) {
    constexpr LayerStyle layer{"Brake", "Against the velocity, when an edge or a wall is too near", 6, true};
    constexpr double foresight = 2; // braking distances, at which it begins
    constexpr double veer = 0.5;
    const Vec2 velocity = obs.velocity.head<2>();
    const double needed = stoppingDistance(obs, params);
    const double run =
        velocity.isZero() ? 0 : freeRun(obs, params, velocity.normalized(), foresight * needed);
    const double urgency = std::min(1.0, 2 * (foresight - run / needed));
    Vec2 pull = -velocity.normalized();
    if (urgency > 0 && !velocity.isZero()) {
        const auto roomTo = [&](double side) {
            return freeRun(obs, params, (velocity + side * leftOf(velocity)).normalized(), 2 * needed + 2);
        };
        const double side = roomTo(0.5) + roomTo(1.5) > roomTo(-0.5) + roomTo(-1.5) ? veer : -veer;
        pull = (pull - side * leftOf(pull)).normalized();
    }
    return shown(obs, layer, urgency * std::min(1.0, velocity.norm()) * pull);
}

ExploreHeuristic::ExploreHeuristic(const Settings& settings)
    : params_(settings), cellSize_(visitCell.number(settings)) {}

ExploreHeuristic::Cell ExploreHeuristic::cellOf(const Vec2& place) const {
    return {std::llround(place.x() / cellSize_), std::llround(place.y() / cellSize_)};
}

void ExploreHeuristic::observe(const Observation& obs) {
    visits_[cellOf(obs.position.head<2>())] += params_.stepSeconds;
}

Vec2 ExploreHeuristic::pull(const Observation& obs) const {
    constexpr LayerStyle layer{"Explore", "Toward ground where the ball has been least", 5, true};
    const double reach = 1.5 * cellSize_;
    Vec2 pull = Vec2::Zero();
    for (const Vec2& heading : eightWays) {
        const double run = freeRun(obs, params_, heading, reach);
        const auto visit = visits_.find(cellOf(obs.position.head<2>() + run * heading));
        pull += run / reach / (1 + 4 * (visit == visits_.end() ? 0 : visit->second)) * heading;
    }
    return shown(obs, layer, atMost(pull, 1));
}

} // namespace tiltlab::rolling
