#include "core/rolling/navigation/pilot.h"

#include "core/rolling/agents/behaviours.h"
#include "core/rolling/navigation/drawing.h"
#include "core/rolling/navigation/handling.h"
#include "core/rolling/parameters.h"

#include <fmt/core.h>

#include <utility>

namespace tiltlab::rolling {
namespace {

constexpr double stuckAfter = 2.5; // s without getting further
constexpr int framesBetweenLooks = 4;

/// The first point that is this far along, or the last.
const RoutePoint& pointAlong(const Route& route, double along) {
    return *std::min(std::ranges::lower_bound(route, along, {}, &RoutePoint::along), route.end() - 1);
}

std::string whyUnreachable(const GlobalSolver& solver) {
    const StageLayout& layout = solver.course().layout;
    if (!layout.hasGoal()) {
        return "the stage has no goal";
    }
    const bool byHand = solver.planner() == GlobalSolver::Planner::Waypoints;
    if (byHand && layout.signposts.empty()) {
        return "the stage has no waypoints; add some, or choose another planner";
    }
    return fmt::format("no way {}leads to a goal for a {} of radius {} with a clearance of {}",
                       byHand ? "over the waypoints " : "", parameter::ballClass.text(solver.settings()),
                       solver.can().radius, solver.clearance());
}

} // namespace

Parameters Pilot::parameters() {
    Parameters all = GlobalSolver::parameters();
    addNew(all, LiveRoute::parameters());
    return all;
}

std::vector<Column> Pilot::metricColumns() {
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

Pilot::Pilot(const Course& course, const Settings& settings, std::uint64_t seed)
    : solver_(course, settings), can_(solver_.can()), tree_(growTree()) {
    if (solver_.samples()) {
        live_.emplace(solver_, seed);
    }
}

std::vector<Value> Pilot::metrics() const {
    std::vector<Value> values{static_cast<double>(plans_),
                              firstLength_ && !live_ ? Value(*firstLength_) : Value()};
    std::ranges::copy(live_ ? live_->metrics() : std::vector<Value>(LiveRoute::metricColumns().size()),
                      std::back_inserter(values));
    return values;
}

bool Pilot::sharesGroundWith(const Vec3& place) const {
    return island_ != Terrain::noIsland &&
           solver_.atlas().terrain().nearest(place, 2 * can_.radius + solver_.clearance(), island_) != noNode;
}

Behaviour Pilot::growTree() {
    using B = Behaviour;
    std::vector<B> withoutRoute{B::condition([this] { return hasRoute(); }),
                                B::action("Plan", [this] { return plan(); }),
                                B::action("Find footing", [this] { return findFooting(); })};
    std::vector<B> branches{
        leapBranch(),
        B::sequence("Change platform", {B::condition([this] {
                                            return hasRoute() && progress_.arrived &&
                                                   std::holds_alternative<Crossing>(leg().exit);
                                        }),
                                        B::action("Wait", [this] { return waitToCross(); }),
                                        B::action("Cross", [this] { return cross(); })}),
        getFreeBranch(),
        B::sequence({}, {B::selector({}, withoutRoute),
                         B::selector({}, {B::action("Close in", [this] { return closeIn(); }),
                                          B::action("Let a moving body by", [this] { return giveWay(); }),
                                          B::action("Follow the route", [this] { return follow(); })})})};
    if (can_.kind == BallClass::Flyer) {
        branches.insert(branches.begin() + 2, B::action("Catch a fall", [this] { return catchFall(); }));
    }
    return B::selector({}, branches);
}

Behaviour Pilot::leapBranch() {
    using B = Behaviour;
    const auto by = [this](Leap::Means means, std::string_view name) {
        return B::action(name, [this, means] {
            return std::get<Leap>(leg().exit).means == means ? leap() : Status::Failure;
        });
    };
    std::vector<B> phases{B::action("Run up",
                                    [this] {
                                        return progress_.leaper && progress_.leaper->tookOff()
                                                   ? Status::Failure
                                                   : leap();
                                    }),
                          by(Leap::Means::Roll, "Roll off"), by(Leap::Means::JumpPad, "Jump pad"),
                          by(Leap::Means::Teleporter, "Teleporter")};
    if (can_.kind != BallClass::Roller) {
        phases.push_back(by(Leap::Means::Lift, can_.kind == BallClass::Jumper ? "Hop" : "Fly"));
    }
    return B::sequence(
        "Leap", {B::condition([this] { return hasRoute() && progress_.leaper; }), B::selector({}, phases)});
}

Behaviour Pilot::getFreeBranch() {
    constexpr std::array names{"Back off", "Hop clear", "Lift clear"};
    const double lift = can_.kind == BallClass::Roller ? 0 : 0.8;
    return Behaviour::selector("Get free", {Behaviour::action(names.at(static_cast<std::size_t>(can_.kind)),
                                                              [this, lift] { return backOff(lift); })});
}

/// In replay it returns the active node.
std::string Pilot::tick(const Observation& seen) {
    seen_ = &seen;
    std::string active;
    if (std::exchange(lastTick_, seen.frame) == seen.frame) {
        return active;
    }
    control_ = {};
    targetSpeed_ = 0;
    airborne_ = seen.onGround ? 0 : airborne_ + can_.stepSeconds;
    if (hasRoute()) {
        track();
    }
    tree_.tick(seen.recording != nullptr ? &active : nullptr);
    if (seen.recording != nullptr && hasRoute() && leg().deck != 0) {
        drawRide(*seen.recording, leg(),
                 solver_.atlas().decks()[leg().deck].placement(seen.ground.machinery));
    }
    return active;
}

Control Pilot::control(const Observation& seen) {
    if (const std::string active = tick(seen); !active.empty()) {
        seen.recording->enter("Behaviour", active);
        seen.recording->log({"Speed", "target", "m/s", 2}, targetSpeed_);
    }
    return control_;
}

void Pilot::standBy(const Observation& seen) {
    progress_.stalled = 0;
    tick(seen);
}

Aboard Pilot::aboard() const {
    return {solver_.atlas().decks()[leg().deck], seen_->ground.machinery, can_, *seen_};
}

double Pilot::longestWait() const {
    const StageLayout& layout = solver_.course().layout;
    double longest = 0;
    for (const std::size_t body : seen_->ground.machinery.movers()) {
        longest = std::max(longest, roundSeconds(layout, layout.bodies[body]));
    }
    return 1.5 * longest + 3;
}

void Pilot::beginLeg(std::size_t index) {
    leg_ = index;
    progress_ = {.node = plannedLeg().way.front()};
    planOn(true);
}

/// Each new live route begins at the ball.
void Pilot::planOn(bool fresh) {
    if (!isLive() || progress_.arrived) {
        return;
    }
    const double along = fresh ? 0 : leg().route[progress_.point].along;
    progress_.node = solver_.atlas().terrain().walk(progress_.node, seen_->position.head<2>());
    if (live_->update(*seen_, plannedLeg(), progress_.node, setbacks_, fresh)) {
        progress_.furthest -= along;
        progress_.point = 0;
        progress_.holdAt = progress_.holdAt ? pointToHoldAt() : std::nullopt;
    }
}

void Pilot::dropRoute(const char* why) {
    if (seen_->recording != nullptr) {
        seen_->recording->note(why);
    }
    progress_.leaper.reset();
    errand_ = {};
}

/// Returns false unless the ball is in a leap or a crossing.
bool Pilot::trackExit() {
    if (progress_.leaper) {
        if (progress_.leaper->landed()) {
            progress_.leaper.reset();
            errand_ = {}; // from where it really is
        } else if (progress_.leaper->failed()) {
            setbacks_.failedExits.insert({0, std::get<Leap>(leg().exit).landing});
            dropRoute("The leap fails");
        }
        return true;
    }
    if (!progress_.crossingFor) {
        return false;
    }
    *progress_.crossingFor += can_.stepSeconds;
    if (hasCrossed(solver_.atlas(), std::get<Crossing>(leg().exit), seen_->ground.machinery, can_, *seen_)) {
        beginLeg(leg_ + 1);
    } else if (*progress_.crossingFor > 4) {
        dropRoute("The crossing fails");
    }
    return true;
}

/// Brings the progress up to date, and drops a route that no longer holds.
void Pilot::track() {
    if (trackExit()) {
        return;
    }
    if (errand_.isOver(*seen_, can_.radius)) {
        errand_ = {};
        return;
    }
    planOn(false);
    const BallState ball = aboard().ball;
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
    lastFooting_ = seen_->onGround && !off
                       ? terrain().position(terrain().inland(progress_.node, 2 * can_.radius)) -
                             ball.position + seen_->position
                       : lastFooting_;

    const bool atRest = away(route.size() - 1) < 1.2 * can_.radius && ball.velocity.norm() < 0.5 &&
                        (route.back().position - ball.position).head<2>().norm() < 0.5 * can_.radius;
    progress_.arrived = leg().exit.index() != 0 && (atRest || (progress_.arrived && !off));
    if (const auto* leap = std::get_if<Leap>(&leg().exit); leap != nullptr && progress_.arrived) {
        progress_.leaper.emplace(*leap, terrain(), can_);
    } else if (progress_.astray > 0.15) {
        dropRoute("Is off its route");
    } else if (progress_.stalled > stuckAfter) {
        const double side = setbacks_.stuckAt.size() % 2 == 0 ? 0.4 : -0.4;
        backward_ = aboard().toStage * (side * leftOf(point.heading) - point.heading);
        backingOff_ = 0.6;
        setbacks_.stuckAt.push_back(pointAlong(route, point.along + can_.radius).position);
        dropRoute("Is stuck");
    }
}

Pilot::Status Pilot::plan() {
    constexpr int mostPardons = 2;
    const Machinery& machinery = seen_->ground.machinery;
    const double reach = can_.radius * (1.5 + 4 * std::min(unfooted_, 2.0)) +
                         (unfooted_ > 0 || plans_ == 0 ? solver_.clearance() : 0);
    const bool settled = seen_->onGround || (seen_->frame == 0 && unfooted_ == 0);
    const Spot start = settled ? solver_.atlas().locate(seen_->position, machinery, reach) : Spot();
    if (start.node == noNode) {
        return Status::Failure;
    }
    errand_ = nextErrand(solver_, *seen_, start, setbacks_);
    if (errand_.itinerary->legs.empty() && !setbacks_.failedExits.empty() && pardons_++ < mostPardons) {
        setbacks_ = {};
        errand_ = nextErrand(solver_, *seen_, start, setbacks_);
    }
    if (errand_.itinerary->legs.empty()) {
        errand_ = {};
        if (plans_ > 0 && seen_->velocity.norm() > 0.3 && unfooted_ < 5) {
            return Status::Failure; // it may yet roll on to better ground
        }
        throw GivingUp(GivingUp::unreachable, whyUnreachable(solver_));
    }
    unfooted_ = 0;
    lastFooting_ = seen_->position;
    firstLength_ = firstLength_.value_or(errand_.itinerary->length());
    island_ = start.deck == 0 ? solver_.atlas().islandOf(start) : Terrain::noIsland;
    beginLeg(0);
    if (Recording* recording = seen_->recording; recording != nullptr && !live_) {
        drawItinerary(*recording, *errand_.itinerary);
        for (const Leg& part : errand_.itinerary->legs) {
            if (part.deck == 0 &&
                drawnIslands_.insert(solver_.atlas().islandOf({0, part.way.front()})).second) {
                drawIsland(*recording, solver_, part.way.front());
            }
        }
        if (plans_ == 0 && solver_.planner() == GlobalSolver::Planner::Waypoints) {
            drawSignposts(solver_.course().layout, *recording);
        }
    }
    ++plans_;
    return Status::Success;
}

/// In the air, or on ground where it cannot stay, it only brakes.
Pilot::Status Pilot::findFooting() {
    unfooted_ += seen_->onGround ? can_.stepSeconds : 0;
    if (unfooted_ > 10) {
        throw GivingUp(GivingUp::unreachable, whyUnreachable(solver_));
    }
    control_.stick =
        stickFor(can_, *seen_, toArrive(can_, Vec2::Zero(), seen_->velocity.head<2>(), 0), Vec2::Zero());
    return Status::Running;
}

Pilot::Status Pilot::catchFall() {
    const double sunk = lastFooting_.z() - seen_->position.z();
    if (airborne_ < 0.1 || plans_ == 0 || seen_->fuel <= 0 ||
        seen_->ground.cast(seen_->position, seen_->position - Vec3(0, 0, 8 * can_.radius))) {
        return Status::Failure;
    }
    const Vec2 back =
        toArrive(can_, (lastFooting_ - seen_->position).head<2>(), seen_->velocity.head<2>(), 3);
    control_ = {stickFor(can_, *seen_, back, Vec2::Zero()),
                (can_.gravity + 6 * (3 * (sunk + can_.radius) - seen_->velocity.z())) / can_.thrust};
    return Status::Running;
}

Pilot::Status Pilot::backOff(double lift) {
    if (backingOff_ <= 0) {
        return Status::Failure;
    }
    backingOff_ -= can_.stepSeconds;
    const Spot spot = solver_.atlas().locate(seen_->position, seen_->ground.machinery, 2 * can_.radius);
    const double room = spot.node == noNode ? 1 : solver_.atlas().terrain(spot.deck)[spot.node].edgeRoom;
    control_ = {std::min(room, 1.0) * backward_, room > 3 * can_.radius ? lift : 0};
    return Status::Running;
}

Pilot::Status Pilot::leap() {
    if (!progress_.leaper) {
        return Status::Failure;
    }
    control_ = progress_.leaper->control(*seen_);
    targetSpeed_ = std::get<Leap>(leg().exit).speed;
    return Status::Running;
}

Pilot::Status Pilot::waitToCross() {
    const auto& crossing = std::get<Crossing>(leg().exit);
    const Machinery& machinery = seen_->ground.machinery;
    if (progress_.crossingFor || (seen_->frame % framesBetweenLooks == 0 &&
                                  crossingIsOpen(solver_.course(), solver_.settings(), solver_.atlas(),
                                                 crossing, machinery, *seen_))) {
        progress_.crossingFor = progress_.crossingFor.value_or(0);
        return Status::Success;
    }
    control_.stick = stickToward(solver_.atlas(), crossing.from, machinery, can_, *seen_);
    progress_.waited += can_.stepSeconds;
    if (seen_->frame % 60 == 0 && progress_.waited > longestWait()) {
        setbacks_.failedExits.insert(crossing.to);
        dropRoute("The platform does not come");
    }
    return Status::Running;
}

Pilot::Status Pilot::cross() {
    control_.stick = stickToward(solver_.atlas(), std::get<Crossing>(leg().exit).to, seen_->ground.machinery,
                                 can_, *seen_);
    return Status::Running;
}

/// Foresees the ball's passage through the next stretch that moving bodies sweep.
std::optional<std::size_t> Pilot::pointToHoldAt() const {
    constexpr std::size_t gap = 3; // points of safe ground on which a ball can wait
    const Route& route = leg().route;
    double speed = std::max(0.0, seen_->velocity.head<2>().dot(route[progress_.point].heading));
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
                if (deck.blocks(deck.placement(seen_->ground.machinery, std::max(when, 0.0)),
                                route[i].position)) {
                    return *first - std::min(*first, gap);
                }
            }
        }
    }
    return std::nullopt;
}

/// A route would end at rest where the quarry was, so one that is near and in the open is run down.
Pilot::Status Pilot::closeIn() {
    const Mover self = moverOf(*seen_);
    const Mover quarry = *moverNamed(*seen_, "goal");
    if (!errand_.quarry || quarry.velocity.isZero(0) || errand_.itinerary->legs.size() > 1 ||
        leg().deck != 0 || (quarry.position - self.position).norm() > 12 * can_.radius ||
        (terrain().position(terrain().walk(progress_.node, quarry.position)) - seen_->goal).norm() >
            can_.radius) {
        return Status::Failure;
    }
    targetSpeed_ = quarry.velocity.norm() + 2;
    control_.stick = stickForChange(
        can_, *seen_, pursue(self, quarry, targetSpeed_) + 2 * avoidEdges(*seen_, can_, 1, can_.radius));
    return Status::Running;
}

Pilot::Status Pilot::giveWay() {
    if (!leg().hazards.empty() && seen_->frame % framesBetweenLooks == 0) {
        progress_.holdAt = pointToHoldAt();
        progress_.waited = progress_.holdAt ? progress_.waited + framesBetweenLooks * can_.stepSeconds : 0;
        if (progress_.holdAt && progress_.waited > 3 && progress_.waited > longestWait()) {
            progress_.holdAt.reset(); // it never clears; the ball gets stuck there, and plans a way round
        }
    }
    return progress_.holdAt ? follow() : Status::Failure;
}

Pilot::Status Pilot::follow() {
    constexpr double foresight = 0.22; // s: the tilt's lag, and the time in which speed is mended
    const Aboard on = aboard();
    const Route& route = leg().route;
    RoutePoint here = route[progress_.point];
    const double speed = on.ball.velocity.head<2>().norm();
    const double along = here.along + (on.ball.position - here.position).head<2>().dot(here.heading);
    // In a tight bend, the route has turned a good way between two of its points.
    const double beyond = std::clamp(along - here.along, -can_.radius / 2, can_.radius / 2);
    const Vec2 turned = std::clamp(here.curvature * beyond, -0.7, 0.7) * leftOf(here.heading);
    here.position += beyond * level(here.heading + turned / 2);
    here.heading = (here.heading + turned).normalized();
    here.curvature = pointAlong(route, along + speed * foresight / 3 - can_.radius / 2).curvature;
    targetSpeed_ = std::min(pointAlong(route, along + speed * foresight).speed, std::max(here.speed, 0.6));

    const RoutePoint& stop = progress_.holdAt ? route[*progress_.holdAt] : route.back();
    const Vec2 lean = terrain()[progress_.node].lean.cast<double>();
    if (progress_.holdAt) {
        targetSpeed_ =
            std::min(targetSpeed_, std::sqrt(1.2 * can_.groundPull() *
                                             std::max(0.0, stop.along - along - speed * foresight)));
    }
    if (stop.along - along < can_.radius + speed * foresight &&
        (progress_.holdAt || stop.speed == 0 || along >= stop.along)) {
        control_.stick = on.stick(
            can_, toArrive(can_, (stop.position - on.ball.position).head<2>(), on.ball.velocity.head<2>(), 2),
            lean);
    } else {
        control_.stick = on.stick(can_, toFollow(can_, on.ball, here, targetSpeed_), lean,
                                  speed > targetSpeed_ + 1 ? Vec2::Zero() : here.heading);
    }
    return Status::Running;
}

std::optional<Vec3> Pilot::advise(const Observation& seen, double metres) {
    tick(seen);
    if (!hasRoute()) {
        return std::nullopt;
    }
    const Vec3& point = pointAlong(leg().route, leg().route[progress_.point].along + metres).position;
    return solver_.atlas().decks()[leg().deck].placement(seen.ground.machinery) * point;
}

} // namespace tiltlab::rolling
