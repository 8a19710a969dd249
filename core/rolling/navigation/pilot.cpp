#include "core/rolling/navigation/pilot.h"

#include "core/rolling/agents/behaviours.h"
#include "core/rolling/navigation/drawing.h"
#include "core/rolling/navigation/handling.h"
#include "core/rolling/parameters.h"

#include <fmt/core.h>

#include <utility>

namespace tiltlab::rolling {
namespace {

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

Pilot::Pilot(const Course& course, const Settings& settings, std::uint64_t seed)
    : solver_(course, settings), can_(solver_.can()), journey_(solver_, seed), tree_(growTree()) {}

Behaviour Pilot::growTree() {
    using B = Behaviour;
    std::vector<B> withoutRoute{B::condition([this] { return journey_.hasRoute(); }),
                                B::action("Plan", [this] { return plan(); }),
                                B::action("Find footing", [this] { return findFooting(); })};
    std::vector<B> branches{
        leapBranch(),
        B::sequence("Change platform", {B::condition([this] {
                                            return journey_.hasRoute() && progress().arrived &&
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
    std::vector<B> phases{
        B::action("Run up", [this] { return progress().leaper->tookOff() ? Status::Failure : leap(); }),
        by(Leap::Means::Roll, "Roll off"), by(Leap::Means::JumpPad, "Jump pad"),
        by(Leap::Means::Teleporter, "Teleporter")};
    if (can_.kind != BallClass::Roller) {
        phases.push_back(by(Leap::Means::Lift, can_.kind == BallClass::Jumper ? "Hop" : "Fly"));
    }
    return B::sequence("Leap", {B::condition([this] { return journey_.hasRoute() && progress().leaper; }),
                                B::selector({}, phases)});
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
    if (const std::optional<Vec2> backward = journey_.hasRoute() ? journey_.track(seen) : std::nullopt) {
        backward_ = *backward;
        backingOff_ = 0.6;
    }
    tree_.tick(seen.recording != nullptr ? &active : nullptr);
    if (seen.recording != nullptr && journey_.hasRoute() && leg().deck != 0) {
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
    journey_.excuseStall();
    tick(seen);
}

Pilot::Status Pilot::plan() {
    const double reach = can_.radius * (1.5 + 4 * std::min(unfooted_, 2.0)) +
                         (unfooted_ > 0 || !journey_.hasBegun() ? solver_.clearance() : 0);
    const bool settled = seen_->onGround || (seen_->frame == 0 && unfooted_ == 0);
    const Spot start =
        settled ? solver_.atlas().locate(seen_->position, seen_->ground.machinery, reach) : Spot();
    if (start.node == noNode) {
        return Status::Failure;
    }
    if (journey_.plan(*seen_, start)) {
        unfooted_ = 0;
        return Status::Success;
    }
    if (journey_.hasBegun() && seen_->velocity.norm() > 0.3 && unfooted_ < 5) {
        return Status::Failure; // it may yet roll on to better ground
    }
    throw GivingUp(GivingUp::unreachable, whyUnreachable(solver_));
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
    const double sunk = journey_.lastFooting().z() - seen_->position.z();
    if (airborne_ < 0.1 || !journey_.hasBegun() || seen_->fuel <= 0 ||
        seen_->ground.cast(seen_->position, seen_->position - Vec3(0, 0, 8 * can_.radius))) {
        return Status::Failure;
    }
    const Vec2 back =
        toArrive(can_, (journey_.lastFooting() - seen_->position).head<2>(), seen_->velocity.head<2>(), 3);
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
    control_ = journey_.steerLeap(*seen_);
    targetSpeed_ = std::get<Leap>(leg().exit).speed;
    return Status::Running;
}

Pilot::Status Pilot::waitToCross() {
    if (journey_.mayCross(*seen_)) {
        return Status::Success;
    }
    control_.stick = stickToward(solver_.atlas(), std::get<Crossing>(leg().exit).from,
                                 seen_->ground.machinery, can_, *seen_);
    journey_.waitToCross(*seen_);
    return Status::Running;
}

Pilot::Status Pilot::cross() {
    control_.stick = stickToward(solver_.atlas(), std::get<Crossing>(leg().exit).to, seen_->ground.machinery,
                                 can_, *seen_);
    return Status::Running;
}

/// A route would end at rest where the quarry was, so one that is near and in the open is run down.
Pilot::Status Pilot::closeIn() {
    const Terrain& terrain = journey_.terrain();
    const Mover self = moverOf(*seen_);
    const Mover quarry = *moverNamed(*seen_, "goal");
    if (!journey_.errand().quarry || quarry.velocity.isZero(0) ||
        journey_.errand().itinerary->legs.size() > 1 || leg().deck != 0 ||
        (quarry.position - self.position).norm() > 12 * can_.radius ||
        (terrain.position(terrain.walk(progress().node, quarry.position)) - seen_->goal).norm() >
            can_.radius) {
        return Status::Failure;
    }
    targetSpeed_ = quarry.velocity.norm() + 2;
    control_.stick = stickForChange(
        can_, *seen_, pursue(self, quarry, targetSpeed_) + 2 * avoidEdges(*seen_, can_, 1, can_.radius));
    return Status::Running;
}

Pilot::Status Pilot::giveWay() {
    return journey_.mustHold(*seen_) ? follow() : Status::Failure;
}

Pilot::Status Pilot::follow() {
    constexpr double foresight = 0.22; // s: the tilt's lag, and the time in which speed is mended
    const Aboard on = journey_.aboard(*seen_);
    const Route& route = leg().route;
    RoutePoint here = route[progress().point];
    const double speed = on.ball.velocity.head<2>().norm();
    const double along = here.along + (on.ball.position - here.position).head<2>().dot(here.heading);
    // In a tight bend, the route has turned a good way between two of its points.
    const double beyond = std::clamp(along - here.along, -can_.radius / 2, can_.radius / 2);
    const Vec2 turned = std::clamp(here.curvature * beyond, -0.7, 0.7) * leftOf(here.heading);
    here.position += beyond * level(here.heading + turned / 2);
    here.heading = (here.heading + turned).normalized();
    here.curvature = pointAlong(route, along + speed * foresight / 3 - can_.radius / 2).curvature;
    targetSpeed_ = std::min(pointAlong(route, along + speed * foresight).speed, std::max(here.speed, 0.6));

    const RoutePoint& stop = progress().holdAt ? route[*progress().holdAt] : route.back();
    const Vec2 lean = journey_.terrain()[progress().node].lean.cast<double>();
    if (progress().holdAt) {
        targetSpeed_ =
            std::min(targetSpeed_, std::sqrt(1.2 * can_.groundPull() *
                                             std::max(0.0, stop.along - along - speed * foresight)));
    }
    if (stop.along - along < can_.radius + speed * foresight &&
        (progress().holdAt || stop.speed == 0 || along >= stop.along)) {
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
    if (!journey_.hasRoute()) {
        return std::nullopt;
    }
    const Vec3& point = pointAlong(leg().route, leg().route[progress().point].along + metres).position;
    return solver_.atlas().decks()[leg().deck].placement(seen.ground.machinery) * point;
}

} // namespace tiltlab::rolling
