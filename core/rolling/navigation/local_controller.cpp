#include "core/rolling/navigation/local_controller.h"

#include "core/rolling/navigation/plan_drawing.h"
#include "core/rolling/navigation/steering.h"
#include "core/rolling/navigation/stick_control.h"

#include <utility>

namespace tiltlab::rolling {

LocalController::LocalController(const StageAssets& assets, std::shared_ptr<const Settings> settings,
                                 std::uint64_t seed)
    : params_(*settings),
      executor_(makePlanner(std::make_shared<NavContext>(assets, std::move(settings)), seed)) {}

LocalController::Tree LocalController::growTree(BallClass kind) {
    using Self = LocalController;
    const Tree hasRoute = Tree::condition([](Self& self) { return self.executor_.hasRoute(); });
    const Tree isAtCrossing = Tree::condition([](Self& self) {
        return self.progress().arrived && std::holds_alternative<Crossing>(self.leg().exit);
    });
    std::vector<Tree> branches{
        Tree::sequence("Leap", {hasRoute, linkBranch(kind)}),
        Tree::sequence("Change platform", {hasRoute, isAtCrossing, Tree::action("Wait", &Self::waitToCross),
                                           Tree::action("Cross", &Self::cross)}),
        getFreeBranch(kind),
        Tree::sequence({}, {Tree::selector({}, {hasRoute, Tree::action("Plan", &Self::plan),
                                                Tree::action("Find footing", &Self::findFooting)}),
                            Tree::selector({}, {Tree::action("Close in", &Self::closeIn),
                                                Tree::action("Let a moving body by", &Self::giveWay),
                                                Tree::action("Follow the route", &Self::follow)})})};
    if (kind == BallClass::Flyer) {
        branches.insert(branches.begin() + 2, Tree::action("Catch a fall", &Self::catchFall));
    }
    return Tree::selector({}, branches);
}

LocalController::Tree LocalController::linkBranch(BallClass kind) {
    using Self = LocalController;
    using Means = OffMeshLink::Means;
    const auto by = [](Means means, std::string_view name) {
        return Tree::action(name, [means](Self& self) {
            return std::get<OffMeshLink>(self.leg().exit).means == means ? self.link() : Status::Failure;
        });
    };
    std::vector<Tree> phases{
        Tree::action(
            "Run up",
            [](Self& self) { return self.progress().follower->tookOff() ? Status::Failure : self.link(); }),
        by(Means::Roll, "Roll off"), by(Means::JumpPad, "Jump pad"), by(Means::Teleporter, "Teleporter")};
    if (kind != BallClass::Roller) {
        phases.push_back(by(Means::Lift, kind == BallClass::Jumper ? "Hop" : "Fly"));
    }
    return Tree::sequence({},
                          {Tree::condition([](Self& self) { return self.progress().follower.has_value(); }),
                           Tree::selector({}, phases)});
}

LocalController::Tree LocalController::getFreeBranch(BallClass kind) {
    constexpr std::array names{"Back off", "Hop clear", "Lift clear"};
    constexpr double liftToGetFree = 0.8; // enough for a hop
    const double lift = kind == BallClass::Roller ? 0 : liftToGetFree;
    return Tree::selector("Get free",
                          {Tree::action(names.at(static_cast<std::size_t>(kind)),
                                        [lift](LocalController& self) { return self.backOff(lift); })});
}

void LocalController::giveUp() const {
    throw AgentAbort(outcome::unreachable,
                     context().assets().layout.hasGoal() ? planner().whyNoWay() : "the stage has no goal");
}

/// In replay it returns the names of the tree's active branch.
std::string LocalController::tick(const Observation& obs) {
    obs_ = &obs;
    std::string active;
    if (std::exchange(lastTick_, obs.frame) == obs.frame) {
        return active;
    }
    control_ = {};
    targetSpeed_ = 0;
    follows_ = false;
    airborne_ = obs.onGround ? 0 : airborne_ + params_.stepSeconds;
    if (const std::optional<Vec2> backward = executor_.hasRoute() ? executor_.track(obs) : std::nullopt) {
        backward_ = *backward;
        constexpr double backOffSeconds = 0.6;
        backingOff_ = backOffSeconds;
    }
    static const std::array trees{growTree(BallClass::Roller), growTree(BallClass::Jumper),
                                  growTree(BallClass::Flyer)};
    trees.at(static_cast<std::size_t>(params_.kind))
        .tick(*this, obs.recording != nullptr ? &active : nullptr);
    if (obs.recording != nullptr && executor_.hasRoute() && leg().layer != 0) {
        drawRide(*obs.recording, leg(),
                 context().navData().layers()[leg().layer].placement(obs.ground.stageState));
    }
    return active;
}

Control LocalController::control(const Observation& obs) {
    if (const std::string active = tick(obs); !active.empty()) {
        obs.recording->enter("Behaviour", active);
        obs.recording->log({"Speed", "target", "m/s", 2}, targetSpeed_);
    }
    return control_;
}

bool LocalController::isRollingFreely() const {
    constexpr double closeAhead = 4; // radii
    return follows_ && leg().layer == 0 && !progress().holdAt &&
           (route().back().speed > 0 ||
            route().back().along - route()[routePoint()].along > closeAhead * params_.radius);
}

void LocalController::standBy(const Observation& obs) {
    executor_.excuseStall();
    tick(obs);
}

LocalController::Status LocalController::plan() {
    constexpr double footingReach = 1.5; // radii, from the ball to the node that it plans from
    constexpr double reachGrowth = 4;    // radii a second without a route, for two seconds
    constexpr double stillRolling = 0.3; // m/s
    constexpr double longestRollOn = 5;  // s
    const double reach = params_.radius * (footingReach + reachGrowth * std::min(unfooted_, 2.0)) +
                         (unfooted_ > 0 || !executor_.hasBegun() ? context().minClearance() : 0);
    const bool settled = obs_->onGround || (obs_->frame == 0 && unfooted_ == 0);
    const NavNode start =
        settled ? context().navData().locate(obs_->position, obs_->ground.stageState, reach) : NavNode();
    if (start.node == noNode) {
        return Status::Failure;
    }
    if (executor_.plan(*obs_, start)) {
        unfooted_ = 0;
        return Status::Success;
    }
    if (executor_.hasBegun() && obs_->velocity.norm() > stillRolling && unfooted_ < longestRollOn) {
        return Status::Failure; // it may yet roll on to better ground
    }
    giveUp();
}

/// In the air, or on ground where it cannot stay, it only brakes.
LocalController::Status LocalController::findFooting() {
    unfooted_ += obs_->onGround ? params_.stepSeconds : 0;
    constexpr double longestWithoutRoute = 10; // s on the ground
    if (unfooted_ > longestWithoutRoute) {
        giveUp();
    }
    control_.stick =
        stickFor(params_, *obs_, toArrive(params_, Vec2::Zero(), obs_->velocity.head<2>(), 0), Vec2::Zero());
    return Status::Running;
}

LocalController::Status LocalController::catchFall() {
    constexpr double fallingAfter = 0.1; // s in the air
    constexpr double safeDrop = 8;       // radii
    constexpr double returnSpeed = 3;    // m/s
    const double sunk = executor_.lastFooting().z() - obs_->position.z();
    if (airborne_ < fallingAfter || !executor_.hasBegun() || obs_->fuel <= 0 ||
        obs_->ground.cast(obs_->position, obs_->position - Vec3(0, 0, safeDrop * params_.radius))) {
        return Status::Failure;
    }
    const Vec2 back = toArrive(params_, (executor_.lastFooting() - obs_->position).head<2>(),
                               obs_->velocity.head<2>(), returnSpeed);
    control_ = {stickFor(params_, *obs_, back, Vec2::Zero()),
                (params_.gravity + climbGain * (heightGain * (sunk + params_.radius) - obs_->velocity.z())) /
                    params_.thrust};
    return Status::Running;
}

LocalController::Status LocalController::backOff(double lift) {
    if (backingOff_ <= 0) {
        return Status::Failure;
    }
    backingOff_ -= params_.stepSeconds;
    const NavNode spot =
        context().navData().locate(obs_->position, obs_->ground.stageState, 2 * params_.radius);
    const double clearance =
        spot.node == noNode ? 1 : context().navData().grid(spot.layer)[spot.node].edgeClearance;
    constexpr double clearanceToHop = 3; // radii from an edge
    control_ = {std::min(clearance, 1.0) * backward_, clearance > clearanceToHop * params_.radius ? lift : 0};
    return Status::Running;
}

LocalController::Status LocalController::link() {
    control_ = executor_.followLink(*obs_);
    targetSpeed_ = std::get<OffMeshLink>(leg().exit).speed;
    return Status::Running;
}

LocalController::Status LocalController::waitToCross() {
    if (executor_.mayCross(*obs_)) {
        return Status::Success;
    }
    control_.stick = stickToward(context().navData(), std::get<Crossing>(leg().exit).from,
                                 obs_->ground.stageState, params_, *obs_);
    executor_.waitToCross(*obs_);
    return Status::Running;
}

LocalController::Status LocalController::cross() {
    control_.stick = stickToward(context().navData(), std::get<Crossing>(leg().exit).to,
                                 obs_->ground.stageState, params_, *obs_);
    return Status::Running;
}

/// A route would end at rest where the quarry was, so one that is near and in the open is run down.
LocalController::Status LocalController::closeIn() {
    constexpr double chaseRange = 12; // radii
    const WalkableGrid& grid = executor_.grid();
    const Mover self = moverOf(*obs_);
    const Mover quarry = *moverNamed(*obs_, "goal");
    if (!executor_.subgoal().quarry || quarry.velocity.isZero(0) ||
        executor_.subgoal().plan->legs.size() > 1 || leg().layer != 0 ||
        (quarry.position - self.position).norm() > chaseRange * params_.radius ||
        (grid.position(grid.walk(progress().node, quarry.position)) - obs_->goal).norm() > params_.radius) {
        return Status::Failure;
    }
    targetSpeed_ = quarry.velocity.norm() + 2;
    control_.stick = stickForChange(params_, *obs_,
                                    pursue(self, quarry, targetSpeed_) +
                                        2 * avoidEdges(*obs_, params_, 1, params_.radius));
    return Status::Running;
}

LocalController::Status LocalController::giveWay() {
    return executor_.mustHold(*obs_) ? follow() : Status::Failure;
}

LocalController::Status LocalController::follow() {
    constexpr double foresight = 0.22;   // s: the tilt's lag, and the time in which speed is mended
    constexpr double turnsSoonerBy = 3;  // curvature is read over a third of that
    constexpr double sharpestTurn = 0.7; // rad, from a point of the route to the ball
    constexpr double holdBraking = 1.2;  // twice the fraction of the tilt that brakes for a moving body
    follows_ = true;
    const PlatformFrame on = executor_.platformFrame(*obs_);
    const Route& route = leg().route;
    RoutePoint here = route[progress().point];
    const double speed = on.ball.velocity.head<2>().norm();
    const double along = here.along + (on.ball.position - here.position).head<2>().dot(here.heading);
    // In a tight bend, the route has turned a good way between two of its points.
    const double beyond = std::clamp(along - here.along, -params_.radius / 2, params_.radius / 2);
    const Vec2 turned =
        std::clamp(here.curvature * beyond, -sharpestTurn, sharpestTurn) * leftOf(here.heading);
    here.position += beyond * level(here.heading + turned / 2);
    here.heading = (here.heading + turned).normalized();
    here.curvature =
        pointAlong(route, along + speed * foresight / turnsSoonerBy - params_.radius / 2).curvature;
    targetSpeed_ =
        std::min(pointAlong(route, along + speed * foresight).speed, std::max(here.speed, crawlSpeed));

    const RoutePoint& stop = progress().holdAt ? route[*progress().holdAt] : route.back();
    const Vec2 downhill = executor_.grid()[progress().node].downhill.cast<double>();
    if (progress().holdAt) {
        targetSpeed_ =
            std::min(targetSpeed_, std::sqrt(holdBraking * params_.groundPull() *
                                             std::max(0.0, stop.along - along - speed * foresight)));
    }
    if (stop.along - along < params_.radius + speed * foresight &&
        (progress().holdAt || stop.speed == 0 || along >= stop.along)) {
        control_.stick = on.stick(
            params_,
            toArrive(params_, (stop.position - on.ball.position).head<2>(), on.ball.velocity.head<2>(), 2),
            downhill);
    } else {
        control_.stick = on.stick(params_, toFollow(params_, on.ball, here, targetSpeed_), downhill,
                                  speed > targetSpeed_ + 1 ? Vec2::Zero() : here.heading);
    }
    return Status::Running;
}

std::optional<Vec3> LocalController::advise(const Observation& obs, double metres) {
    tick(obs);
    if (!executor_.hasRoute()) {
        return std::nullopt;
    }
    const Vec3& point = pointAlong(leg().route, leg().route[progress().point].along + metres).position;
    return context().navData().layers()[leg().layer].placement(obs.ground.stageState) * point;
}

} // namespace tiltlab::rolling
