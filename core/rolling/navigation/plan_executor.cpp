#include "core/rolling/navigation/plan_executor.h"

namespace tiltlab::rolling {

std::vector<Column> PlanExecutor::metricColumns() {
    std::vector<Column> columns = Planner::metricColumns();
    columns.insert(columns.begin(), {.name = "plans",
                                     .type = ValueType::Integer,
                                     .help = "How often a route was planned",
                                     .better = Better::Lower,
                                     .title = "Routes planned"});
    return columns;
}

void PlanExecutor::measure(Metrics& metrics) const {
    metrics["plans"] = static_cast<double>(plans_);
    planner_->measure(metrics);
}

bool PlanExecutor::sharesGroundWith(const Vec3& place) const {
    return island_ != WalkableGrid::noIsland &&
           context().navData().grid().nearest(place, 2 * params().radius + context().minClearance(),
                                              island_) != noNode;
}

PlatformFrame PlanExecutor::platformFrame(const Observation& obs) const {
    return {context().navData().layers()[leg().layer], obs.ground.stageState, params(), obs};
}

bool PlanExecutor::hasWaitedTooLong(const Observation& obs) const {
    constexpr double cycles = 1.5; // of the slowest moving body
    constexpr double grace = 3;    // s
    if (progress_.waited <= grace) {
        return false;
    }
    const StageLayout& layout = context().assets().layout;
    double longest = 0;
    for (const std::size_t body : obs.ground.stageState.movers()) {
        longest = std::max(longest, cycleSeconds(layout, layout.bodies[body]));
    }
    return progress_.waited > cycles * longest + grace;
}

bool PlanExecutor::plan(const Observation& obs, NavNode start) {
    constexpr int mostRetries = 2;
    subgoal_ = nextSubgoal(*planner_, obs, start, blacklist_);
    if (subgoal_.plan->legs.empty() && !blacklist_.failedExits.empty() && retries_++ < mostRetries) {
        blacklist_ = {};
        subgoal_ = nextSubgoal(*planner_, obs, start, blacklist_);
    }
    if (subgoal_.plan->legs.empty()) {
        subgoal_ = {};
        return false;
    }
    lastFooting_ = obs.position;
    planner_->adopt(*subgoal_.plan, obs.recording);
    island_ = start.layer == 0 ? context().navData().islandOf(start) : WalkableGrid::noIsland;
    beginLeg(obs, 0);

    ++plans_;
    return true;
}

void PlanExecutor::beginLeg(const Observation& obs, std::size_t index) {
    leg_ = index;
    progress_ = {.node = plannedLeg().path.front()};
    planOn(obs, true);
}

/// Each new live route begins at the ball.
void PlanExecutor::planOn(const Observation& obs, bool fresh) {
    if (!isLive() || progress_.arrived) {
        return;
    }
    const double along = fresh ? 0 : leg().route[progress_.point].along;
    progress_.node = context().navData().grid().walk(progress_.node, obs.position.head<2>());
    if (planner_->replan(obs, plannedLeg(), progress_.node, blacklist_, fresh)) {
        progress_.furthest -= along;
        progress_.point = 0;
        progress_.holdAt = progress_.holdAt ? pointToHoldAt(obs) : std::nullopt;
    }
}

void PlanExecutor::dropRoute(const Observation& obs, const char* why) {
    if (obs.recording != nullptr) {
        obs.recording->note(why);
    }
    progress_.follower.reset();
    subgoal_ = {};
}

/// Returns false unless the ball is in a link or a crossing.
bool PlanExecutor::trackExit(const Observation& obs) {
    constexpr double longestCrossing = 4; // s
    if (progress_.follower) {
        if (progress_.follower->landed()) {
            progress_.follower.reset();
            subgoal_ = {}; // from where it really is
        } else if (progress_.follower->failed()) {
            blacklist_.failedExits.insert({0, std::get<OffMeshLink>(leg().exit).landing});
            dropRoute(obs, "The leap fails");
        }
        return true;
    }
    if (!progress_.crossingFor) {
        return false;
    }
    *progress_.crossingFor += params().stepSeconds;
    if (hasCrossed(context().navData(), std::get<Crossing>(leg().exit), obs.ground.stageState, params(),
                   obs)) {
        beginLeg(obs, leg_ + 1);
    } else if (*progress_.crossingFor > longestCrossing) {
        dropRoute(obs, "The crossing fails");
    }
    return true;
}

std::optional<Vec2> PlanExecutor::track(const Observation& obs) {
    constexpr std::size_t searchWindow = 4;   // points of the route, for the one nearest to the ball
    constexpr double stuckAfter = 2.5;        // s without getting further
    constexpr double restSpeed = 0.5;         // m/s
    constexpr double shortRoute = 3;          // radii; on one so short a sampling planner is still searching
    constexpr double offRoute = 5;            // radii from the route
    constexpr double offRouteLead = 0.25;     // and the way that the ball rolls in so many seconds
    constexpr double longestAstray = 0.15;    // s
    constexpr double arrivalReach = 1.2;      // radii
    constexpr double levelArrivalReach = 0.5; // radii
    constexpr double backOffVeer = 0.4;       // to one side and then the other, against 1 straight back
    if (trackExit(obs)) {
        return std::nullopt;
    }
    if (subgoal_.isOver(obs, params().radius)) {
        subgoal_ = {};
        return std::nullopt;
    }
    planOn(obs, false);
    const BallState ball = platformFrame(obs).ball;
    const Route& route = leg().route;
    const auto away = [&](std::size_t point) { return (route[point].position - ball.position).norm(); };
    for (std::size_t point = progress_.point + 1;
         point < std::min(route.size(), progress_.point + searchWindow); ++point) {
        progress_.point = away(point) < away(progress_.point) ? point : progress_.point;
    }
    const RoutePoint& point = route[progress_.point];
    progress_.node = grid().walk(point.node, ball.position.head<2>());

    const bool gets =
        point.along > progress_.furthest + params().radius || progress_.holdAt || progress_.arrived ||
        (isLive() && (route.back().along < shortRoute * params().radius || ball.velocity.norm() > restSpeed));
    progress_.furthest = gets ? point.along : progress_.furthest;
    progress_.stalled = gets ? 0 : progress_.stalled + params().stepSeconds;
    const bool off =
        away(progress_.point) > offRoute * params().radius + offRouteLead * ball.velocity.norm() ||
        (grid().position(progress_.node) - ball.position).norm() > 2 * params().radius;
    progress_.astray = off ? progress_.astray + (ball.onGround ? params().stepSeconds : 0) : 0;
    lastFooting_ = obs.onGround && !off
                       ? grid().position(grid().inland(progress_.node, 2 * params().radius)) - ball.position +
                             obs.position
                       : lastFooting_;

    const bool atRest =
        away(route.size() - 1) < arrivalReach * params().radius && ball.velocity.norm() < restSpeed &&
        (route.back().position - ball.position).head<2>().norm() < levelArrivalReach * params().radius;
    progress_.arrived = leg().exit.index() != 0 && (atRest || (progress_.arrived && !off));
    if (const auto* link = std::get_if<OffMeshLink>(&leg().exit); link != nullptr && progress_.arrived) {
        progress_.follower.emplace(*link, grid(), params());
    } else if (progress_.astray > longestAstray) {
        dropRoute(obs, "Is off its route");
    } else if (progress_.stalled > stuckAfter) {
        const double side = blacklist_.stuckAt.size() % 2 == 0 ? backOffVeer : -backOffVeer;
        Vec2 backward = platformFrame(obs).toStage * (side * leftOf(point.heading) - point.heading);
        blacklist_.stuckAt.push_back(pointAlong(route, point.along + params().radius).position);
        dropRoute(obs, "Is stuck");
        return backward;
    }
    return std::nullopt;
}

bool PlanExecutor::mayCross(const Observation& obs) {
    if (!progress_.crossingFor && obs.frame % framesBetweenLooks == 0 &&
        crossingIsOpen(context().assets(), context().settings(), context().navData(),
                       std::get<Crossing>(leg().exit), obs.ground.stageState, obs)) {
        progress_.crossingFor = 0;
    }
    return progress_.crossingFor.has_value();
}

void PlanExecutor::waitToCross(const Observation& obs) {
    progress_.waited += params().stepSeconds;
    constexpr int framesBetweenChecks = 60;
    if (obs.frame % framesBetweenChecks == 0 && hasWaitedTooLong(obs)) {
        blacklist_.failedExits.insert(std::get<Crossing>(leg().exit).to);
        dropRoute(obs, "The platform does not come");
    }
}

/// Foresees the ball's passage through the next stretch that moving bodies sweep.
std::optional<std::size_t> PlanExecutor::pointToHoldAt(const Observation& obs) const {
    constexpr std::size_t gap = 3;    // points of safe ground on which a ball can wait
    constexpr double reaction = 0.1;  // s
    constexpr double slowest = 0.5;   // m/s
    constexpr double gathering = 1.7; // twice the fraction of the tilt with which it speeds up
    constexpr double tiny = 1e-9;     // keeps a divisor from zero
    // It looks this far ahead for a swept stretch.
    constexpr double stoppingDistances = 2.5;
    constexpr double andRadii = 10;
    // It may get there sooner or later than foreseen: by a factor, and by seconds.
    constexpr double soonerFactor = 0.85;
    constexpr double soonerSeconds = 0.15;
    constexpr double laterFactor = 1.1;
    constexpr double laterSeconds = 0.2;
    const Route& route = leg().route;
    double speed = std::max(0.0, obs.velocity.head<2>().dot(route[progress_.point].heading));
    const double stopping = speed * speed / (2 * params().groundPull());
    double seconds = reaction;
    std::optional<std::size_t> first;
    std::size_t last = 0;
    for (std::size_t i = progress_.point + 1; i < route.size() && (!first || i <= last + 2 * gap); ++i) {
        const double ahead = route[i].along - route[progress_.point].along;
        const double step = route[i].along - route[i - 1].along;
        const double faster = std::min(std::max(route[i].speed, slowest),
                                       std::sqrt(speed * speed + gathering * params().groundPull() * step));
        seconds += 2 * step / (speed + faster + tiny);
        speed = faster;
        if (!first && (ahead > stoppingDistances * stopping + andRadii * params().radius ||
                       (route[i].swept && (ahead < stopping || route[progress_.point].swept)))) {
            return std::nullopt; // there is none near, or it is too late to stop
        }
        if (!route[i].swept) {
            continue;
        }
        first = first.value_or(i);
        last = i;
        for (const int hazard : leg().hazards) {
            const NavLayer& layer = context().navData().layers()[hazard];
            for (const double when :
                 {soonerFactor * seconds - soonerSeconds, seconds, laterFactor * seconds + laterSeconds}) {
                if (layer.blocks(layer.placement(obs.ground.stageState, std::max(when, 0.0)),
                                 route[i].position)) {
                    return *first - std::min(*first, gap);
                }
            }
        }
    }
    return std::nullopt;
}

bool PlanExecutor::mustHold(const Observation& obs) {
    if (!leg().hazards.empty() && obs.frame % framesBetweenLooks == 0) {
        progress_.holdAt = pointToHoldAt(obs);
        progress_.waited =
            progress_.holdAt ? progress_.waited + framesBetweenLooks * params().stepSeconds : 0;
        if (progress_.holdAt && hasWaitedTooLong(obs)) {
            progress_.holdAt.reset(); // it never clears; the ball gets stuck there, and plans a way round
        }
    }
    return progress_.holdAt.has_value();
}

} // namespace tiltlab::rolling
