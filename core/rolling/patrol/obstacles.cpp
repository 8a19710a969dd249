#include "core/rolling/patrol/obstacles.h"

#include "core/rolling/cast.h"

#include <fmt/core.h>

#include <utility>

namespace tiltlab::rolling {
namespace {

using Effect = Action::Effect;

const Parameter obstacleCount{.name = "obstacle_count",
                              .type = ValueType::Integer,
                              .byDefault = static_cast<double>(maxObstacles),
                              .min = 0,
                              .max = maxObstacles,
                              .help =
                                  "Only this many of the stage's obstacles are there, in the file's order"};
const Parameter guardHealth{.name = "health",
                            .byDefault = 100.0,
                            .min = 1,
                            .max = 1e9,
                            .help = "The damage at which the guard is defeated"};

constexpr double slideSeconds = 0.3; // in which a box goes into the ground

} // namespace

Vec3 Obstacles::Thing::nearestTo(const Vec3& place) const {
    const Vec3 half = Vec3(type().size->data()) / 2;
    return obstacle->pose * (obstacle->pose.inverse() * place).cwiseMax(-half).cwiseMin(half);
}

Vec3 Obstacles::Thing::sideFacing(const Vec3& place) const {
    const Vec2 local = (obstacle->pose.inverse() * place).head<2>();
    const Vec2 beyond = local.cwiseAbs() - Vec2(type().size->data()) / 2;
    const int axis = beyond.x() > beyond.y() ? 0 : 1;
    return std::copysign(1.0, local[axis]) * obstacle->pose.linear().col(axis);
}

Parameters Obstacles::parameters() {
    return {obstacleCount, guardHealth};
}

std::vector<Column> Obstacles::metricColumns() {
    return {{.name = "damage_taken", .help = "By the guard, after its defences", .better = Better::Lower},
            {.name = "obstacle_frames",
             .type = ValueType::Integer,
             .help = "Frames that the guard spent in actions on obstacles",
             .better = Better::Lower}};
}

Obstacles::Obstacles(const Course& course, const Settings& settings, Cast& cast, Recording* recording)
    : can_(settings),
      recording_(recording),
      firstBody_(course.layout.bodies.size()),
      health_(guardHealth.number(settings)) {
    for (const Obstacle& obstacle : course.layout.obstacles) {
        const bool there = std::ssize(things_) < obstacleCount.integer(settings);
        Thing thing{.obstacle = &obstacle,
                    .position = obstacle.pose.translation(),
                    .health = there ? obstacle.type.health : 0,
                    .lowered = there ? 0.0 : 2.0,
                    .attacksReady = std::vector(obstacle.type.attacks.size(), 0),
                    .actionsReady = std::vector(obstacle.type.actions.size(), 0)};
        if (!obstacle.type.size) {
            thing.ball = cast.firstOf(obstacle.group);
            if (there) {
                cast.summon(thing.ball);
            }
        } else if (recording_ != nullptr) {
            thing.motion = recording_->motions.size();
            recording_->motions.push_back({shapeOf(obstacle.body)});
        }
        things_.push_back(std::move(thing));
    }
}

int Obstacles::framesOf(double seconds) const {
    return static_cast<int>(std::lround(std::min(seconds / can_.stepSeconds, 1e9)));
}

bool Obstacles::canTake(const Deed& deed) const {
    const Thing& thing = things_[deed.obstacle];
    const Action& action = actionOf(deed);
    const bool fits =
        action.effect == Effect::Close ? thing.health > 0 && thing.open && thing.gap > 0.1 : thing.isThere();
    return fits && thing.inSight && thing.gap <= action.range && frame_ >= thing.actionsReady[deed.action];
}

void Obstacles::attempt(const Deed& deed, Cast& cast) {
    if (!deed_ && canTake(deed)) {
        deed_ = deed;
        deedEnds_ = frame_ + std::max(1, framesOf(actionOf(deed).seconds));
        cast.note(
            fmt::format("{}: {}", capitalised(actionOf(deed).name), things_[deed.obstacle].type().name));
    }
}

void Obstacles::sense(Thing& thing, Cast& cast) const {
    const ObstacleType& type = thing.type();
    const Vec3& guard = cast.arena().ball().position;
    if (!type.size) {
        thing.health = cast.isPresent(thing.ball) ? thing.health : 0; // it may have fallen out
        thing.position = cast.arena().ball(thing.ball).position;
    }
    const Vec3 nearest = type.size ? thing.nearestTo(guard) : thing.position;
    thing.gap = (nearest - guard).norm() - can_.radius - (type.size ? 0 : type.radius);
    double reach = type.size ? 0 : 1.5 * type.notice;
    std::ranges::for_each(type.actions, [&](const Action& action) { reach = std::max(reach, action.range); });
    std::ranges::for_each(type.attacks, [&](const Attack& one) { reach = std::max(reach, one.range); });
    thing.inSight = thing.health > 0 && thing.gap <= reach &&
                    !cast.arena().physics().cast(toPoint(guard), toPoint(guard + 0.95 * (nearest - guard)));
    if (!type.size && thing.health > 0) {
        const bool provoked = thing.hunts || thing.health < type.health;
        thing.hunts = thing.inSight && thing.gap <= (provoked ? reach : type.notice);
        cast.aim(thing.ball, thing.hunts ? guard : Vec3(thing.obstacle->pose.translation()));
    }
}

/// An attack takes its time from when the guard comes within its range.
void Obstacles::attack(Thing& thing, Cast& cast) {
    for (std::size_t i = 0; const Attack& one : thing.type().attacks) {
        int& ready = thing.attacksReady[i++];
        if (!thing.isThere() || !thing.inSight || thing.gap > one.range ||
            (!thing.hunts && !thing.type().size)) {
            ready = std::max(ready, frame_ + framesOf(one.seconds / 2));
        } else if (frame_ >= ready) {
            const bool defends = deed_ && actionOf(*deed_).effect == Effect::Defend;
            const double damage = one.damage * (defends ? 1 - actionOf(*deed_).block : 1);
            damageTaken_ += damage;
            ready = frame_ + framesOf(one.seconds);
            cast.note(fmt::format("Takes {} damage: {}'s {}", rounded(damage), thing.type().name, one.name));
        }
    }
}

/// Throws the guard to the far side, on an arc that clears the near edge.
void Obstacles::jump(const Thing& thing, Cast& cast) {
    constexpr double beyond = 0.7; // m
    const Vec3& guard = cast.arena().ball().position;
    const Vec3 side = thing.sideFacing(guard);
    const Vec3 size(thing.type().size->data());
    const double depth = (thing.obstacle->pose.linear().transpose() * side).cwiseAbs().dot(size);
    const double length = thing.gap + depth + 2 * can_.radius + beyond;
    const double atEdge = std::clamp((thing.gap + 0.3 * can_.radius) / length, 0.1, 0.5);
    const double rise = std::sqrt(2 * can_.gravity * (size.z() + 0.2) / (4 * atEdge * (1 - atEdge)));
    const double seconds = can_.gravity > 0 ? 2 * rise / can_.gravity : 1;
    cast.arena().launch(rise * Vec3::UnitZ() - length / seconds * side);
    jumping_ = true;
    deedEnds_ = frame_ + framesOf(seconds);
}

void Obstacles::complete(Cast& cast) {
    Thing& thing = things_[deed_->obstacle];
    const Action& action = actionOf(*deed_);
    if (!std::exchange(jumping_, false) && canTake(*deed_)) {
        // One weapon serves against all of a kind, and against any other kind that names it.
        for (Thing& other : things_) {
            for (std::size_t i = 0; i < other.actionsReady.size(); ++i) {
                other.actionsReady[i] = other.type().actions[i].name == action.name
                                            ? frame_ + framesOf(action.reload)
                                            : other.actionsReady[i];
            }
        }
        thing.open = action.effect == Effect::Open;
        thing.health -= action.effect == Effect::Damage ? action.damage : 0;
        if (thing.health <= 0) {
            cast.note(fmt::format("The {} is {}", thing.type().name, thing.type().size ? "broken" : "down"));
        }
        if (thing.health <= 0 && !thing.type().size) {
            cast.dismiss(thing.ball);
        } else if (action.effect == Effect::Jump) {
            return jump(thing, cast);
        }
    }
    deed_.reset();
}

/// One that is all under the ground is taken far away, clear of any floor below.
Pose Obstacles::poseOf(const Thing& thing) {
    const double depth =
        thing.lowered > 1 ? maxCoordinate / 10 : thing.lowered * ((*thing.type().size)[2] + 0.05);
    return toPose(Eigen::Translation3d(0, 0, -depth) * thing.obstacle->pose);
}

void Obstacles::advance(Cast& cast) {
    frame_ = cast.frame();
    std::ranges::for_each(things_, [&](Thing& thing) { sense(thing, cast); });
    busyFrames_ += deed_ ? 1 : 0;
    std::ranges::for_each(things_, [&](Thing& thing) { attack(thing, cast); });
    if (deed_ && (frame_ >= deedEnds_ || things_[deed_->obstacle].health <= 0)) {
        complete(cast);
    }
    for (std::size_t body = firstBody_; Thing & thing : things_) {
        if (thing.type().size) {
            const double slide = can_.stepSeconds / slideSeconds;
            const double sunk = thing.lowered >= 1 ? 2 : std::min(thing.lowered + slide, 1.0);
            thing.lowered = thing.isThere() ? std::clamp(thing.lowered - slide, 0.0, 1.0) : sunk;
            cast.arena().moveBody(body, poseOf(thing));
        }
        ++body;
    }
}

std::vector<Value> Obstacles::metrics() const {
    return {damageTaken_, static_cast<double>(busyFrames_)};
}

void Obstacles::record() const {
    constexpr LayerStyle healthLayer{"Health", "Of each obstacle that has been damaged", 3, true};
    constexpr LayerStyle deedLayer{"Action", "From the guard to what it acts on", 1, true};
    for (const Thing& thing : things_) {
        if (thing.type().size) {
            recording_->motions[thing.motion].poses.push_back(poseOf(thing));
        }
        if (thing.isThere() && thing.health < thing.type().health) {
            recording_->draw(healthLayer, Figure::Bar, toPoint(thing.position + Vec3::UnitZ()), {},
                             thing.health / thing.type().health);
        }
    }
    if (deed_) {
        recording_->draw(deedLayer, Figure::Arrow, recording_->motions.front().poses.back().position,
                         toPoint(things_[deed_->obstacle].position));
    }
    recording_->enter("Action", deed_ ? capitalised(actionOf(*deed_).name) : "");
    recording_->log({"Health", "health", "", 3}, std::max(health_ - damageTaken_, 0.0));
}

} // namespace tiltlab::rolling
