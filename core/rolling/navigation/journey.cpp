#include "core/rolling/navigation/journey.h"

#include "core/rolling/navigation/drawing.h"

namespace tiltlab::rolling {

std::vector<Column> Journey::metricColumns() {
    std::vector<Column> columns{{.name = "plans",
                                 .type = ValueType::Integer,
                                 .help = "How often a route was planned",
                                 .better = Better::Lower},
                                {.name = "route_length",
                                 .unit = "m",
                                 .help = "Level length of the first route; a sampling planner has path_cost",
                                 .better = Better::Lower}};
    std::ranges::copy(LiveRoute::metricColumns(), std::back_inserter(columns));
    return columns;
}

Journey::Journey(const GlobalSolver& solver, std::uint64_t seed) : solver_(solver), can_(solver.can()) {
    if (solver.samples()) {
        live_.emplace(solver, seed);
    }
}

std::vector<Value> Journey::metrics() const {
    std::vector<Value> values{static_cast<double>(plans_),
                              firstLength_ && !live_ ? Value(*firstLength_) : Value()};
    std::ranges::copy(live_ ? live_->metrics() : std::vector<Value>(LiveRoute::metricColumns().size()),
                      std::back_inserter(values));
    return values;
}

bool Journey::sharesGroundWith(const Vec3& place) const {
    return island_ != Terrain::noIsland &&
           solver_.atlas().terrain().nearest(place, 2 * can_.radius + solver_.clearance(), island_) != noNode;
}

Aboard Journey::aboard(const Observation& seen) const {
    return {solver_.atlas().decks()[leg().deck], seen.ground.machinery, can_, seen};
}

double Journey::longestWait(const Observation& seen) const {
    const StageLayout& layout = solver_.course().layout;
    double longest = 0;
    for (const std::size_t body : seen.ground.machinery.movers()) {
        longest = std::max(longest, roundSeconds(layout, layout.bodies[body]));
    }
    return 1.5 * longest + 3;
}

bool Journey::plan(const Observation& seen, Spot start) {
    constexpr int mostPardons = 2;
    errand_ = nextErrand(solver_, seen, start, setbacks_);
    if (errand_.itinerary->legs.empty() && !setbacks_.failedExits.empty() && pardons_++ < mostPardons) {
        setbacks_ = {};
        errand_ = nextErrand(solver_, seen, start, setbacks_);
    }
    if (errand_.itinerary->legs.empty()) {
        errand_ = {};
        return false;
    }
    lastFooting_ = seen.position;
    firstLength_ = firstLength_.value_or(errand_.itinerary->length());
    island_ = start.deck == 0 ? solver_.atlas().islandOf(start) : Terrain::noIsland;
    beginLeg(seen, 0);
    if (seen.recording != nullptr && !live_) {
        drawPlan(*seen.recording);
    }
    ++plans_;
    return true;
}

void Journey::drawPlan(Recording& recording) {
    drawItinerary(recording, *errand_.itinerary);
    for (const Leg& part : errand_.itinerary->legs) {
        if (part.deck == 0 && drawnIslands_.insert(solver_.atlas().islandOf({0, part.way.front()})).second) {
            drawIsland(recording, solver_, part.way.front());
        }
    }
    if (plans_ == 0 && solver_.planner() == GlobalSolver::Planner::Waypoints) {
        drawSignposts(solver_.course().layout, recording);
    }
}

void Journey::beginLeg(const Observation& seen, std::size_t index) {
    leg_ = index;
    progress_ = {.node = plannedLeg().way.front()};
    planOn(seen, true);
}

/// Each new live route begins at the ball.
void Journey::planOn(const Observation& seen, bool fresh) {
    if (!isLive() || progress_.arrived) {
        return;
    }
    const double along = fresh ? 0 : leg().route[progress_.point].along;
    progress_.node = solver_.atlas().terrain().walk(progress_.node, seen.position.head<2>());
    if (live_->update(seen, plannedLeg(), progress_.node, setbacks_, fresh)) {
        progress_.furthest -= along;
        progress_.point = 0;
        progress_.holdAt = progress_.holdAt ? pointToHoldAt(seen) : std::nullopt;
    }
}

void Journey::dropRoute(const Observation& seen, const char* why) {
    if (seen.recording != nullptr) {
        seen.recording->note(why);
    }
    progress_.leaper.reset();
    errand_ = {};
}

/// Returns false unless the ball is in a leap or a crossing.
bool Journey::trackExit(const Observation& seen) {
    if (progress_.leaper) {
        if (progress_.leaper->landed()) {
            progress_.leaper.reset();
            errand_ = {}; // from where it really is
        } else if (progress_.leaper->failed()) {
            setbacks_.failedExits.insert({0, std::get<Leap>(leg().exit).landing});
            dropRoute(seen, "The leap fails");
        }
        return true;
    }
    if (!progress_.crossingFor) {
        return false;
    }
    *progress_.crossingFor += can_.stepSeconds;
    if (hasCrossed(solver_.atlas(), std::get<Crossing>(leg().exit), seen.ground.machinery, can_, seen)) {
        beginLeg(seen, leg_ + 1);
    } else if (*progress_.crossingFor > 4) {
        dropRoute(seen, "The crossing fails");
    }
    return true;
}

std::optional<Vec2> Journey::track(const Observation& seen) {
    constexpr double stuckAfter = 2.5; // s without getting further
    if (trackExit(seen)) {
        return std::nullopt;
    }
    if (errand_.isOver(seen, can_.radius)) {
        errand_ = {};
        return std::nullopt;
    }
    planOn(seen, false);
    const BallState ball = aboard(seen).ball;
    const Route& route = leg().route;
    const auto away = [&](std::size_t point) { return (route[point].position - ball.position).norm(); };
    for (std::size_t point = progress_.point + 1; point < std::min(route.size(), progress_.point + 4);
         ++point) {
        progress_.point = away(point) < away(progress_.point) ? point : progress_.point;
    }
    const RoutePoint& point = route[progress_.point];
    progress_.node = terrain().walk(point.node, ball.position.head<2>());

    const bool gets = point.along > progress_.furthest + can_.radius || progress_.holdAt ||
                      progress_.arrived ||
                      (isLive() && (route.back().along < 3 * can_.radius || ball.velocity.norm() > 0.5));
    progress_.furthest = gets ? point.along : progress_.furthest;
    progress_.stalled = gets ? 0 : progress_.stalled + can_.stepSeconds;
    const bool off = away(progress_.point) > 5 * can_.radius + ball.velocity.norm() / 4 ||
                     (terrain().position(progress_.node) - ball.position).norm() > 2 * can_.radius;
    progress_.astray = off ? progress_.astray + (ball.onGround ? can_.stepSeconds : 0) : 0;
    lastFooting_ = seen.onGround && !off
                       ? terrain().position(terrain().inland(progress_.node, 2 * can_.radius)) -
                             ball.position + seen.position
                       : lastFooting_;

    const bool atRest = away(route.size() - 1) < 1.2 * can_.radius && ball.velocity.norm() < 0.5 &&
                        (route.back().position - ball.position).head<2>().norm() < 0.5 * can_.radius;
    progress_.arrived = leg().exit.index() != 0 && (atRest || (progress_.arrived && !off));
    if (const auto* leap = std::get_if<Leap>(&leg().exit); leap != nullptr && progress_.arrived) {
        progress_.leaper.emplace(*leap, terrain(), can_);
    } else if (progress_.astray > 0.15) {
        dropRoute(seen, "Is off its route");
    } else if (progress_.stalled > stuckAfter) {
        const double side = setbacks_.stuckAt.size() % 2 == 0 ? 0.4 : -0.4;
        Vec2 backward = aboard(seen).toStage * (side * leftOf(point.heading) - point.heading);
        setbacks_.stuckAt.push_back(pointAlong(route, point.along + can_.radius).position);
        dropRoute(seen, "Is stuck");
        return backward;
    }
    return std::nullopt;
}

bool Journey::mayCross(const Observation& seen) {
    if (!progress_.crossingFor && seen.frame % framesBetweenLooks == 0 &&
        crossingIsOpen(solver_.course(), solver_.settings(), solver_.atlas(), std::get<Crossing>(leg().exit),
                       seen.ground.machinery, seen)) {
        progress_.crossingFor = 0;
    }
    return progress_.crossingFor.has_value();
}

void Journey::waitToCross(const Observation& seen) {
    progress_.waited += can_.stepSeconds;
    if (seen.frame % 60 == 0 && progress_.waited > longestWait(seen)) {
        setbacks_.failedExits.insert(std::get<Crossing>(leg().exit).to);
        dropRoute(seen, "The platform does not come");
    }
}

/// Foresees the ball's passage through the next stretch that moving bodies sweep.
std::optional<std::size_t> Journey::pointToHoldAt(const Observation& seen) const {
    constexpr std::size_t gap = 3; // points of safe ground on which a ball can wait
    const Route& route = leg().route;
    double speed = std::max(0.0, seen.velocity.head<2>().dot(route[progress_.point].heading));
    const double stopping = speed * speed / (2 * can_.groundPull());
    double seconds = 0.1;
    std::optional<std::size_t> first;
    std::size_t last = 0;
    for (std::size_t i = progress_.point + 1; i < route.size() && (!first || i <= last + 2 * gap); ++i) {
        const double ahead = route[i].along - route[progress_.point].along;
        const double step = route[i].along - route[i - 1].along;
        const double faster = std::min(std::max(route[i].speed, 0.5),
                                       std::sqrt(speed * speed + 1.7 * can_.groundPull() * step));
        seconds += 2 * step / (speed + faster + 1e-9);
        speed = faster;
        if (!first && (ahead > 2.5 * stopping + 10 * can_.radius ||
                       (route[i].swept && (ahead < stopping || route[progress_.point].swept)))) {
            return std::nullopt; // there is none near, or it is too late to stop
        }
        if (!route[i].swept) {
            continue;
        }
        first = first.value_or(i);
        last = i;
        for (const int hazard : leg().hazards) {
            const Deck& deck = solver_.atlas().decks()[hazard];
            for (const double when : {0.85 * seconds - 0.15, seconds, 1.1 * seconds + 0.2}) {
                if (deck.blocks(deck.placement(seen.ground.machinery, std::max(when, 0.0)),
                                route[i].position)) {
                    return *first - std::min(*first, gap);
                }
            }
        }
    }
    return std::nullopt;
}

bool Journey::mustHold(const Observation& seen) {
    if (!leg().hazards.empty() && seen.frame % framesBetweenLooks == 0) {
        progress_.holdAt = pointToHoldAt(seen);
        progress_.waited = progress_.holdAt ? progress_.waited + framesBetweenLooks * can_.stepSeconds : 0;
        if (progress_.holdAt && progress_.waited > 3 && progress_.waited > longestWait(seen)) {
            progress_.holdAt.reset(); // it never clears; the ball gets stuck there, and plans a way round
        }
    }
    return progress_.holdAt.has_value();
}

} // namespace tiltlab::rolling
