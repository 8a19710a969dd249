#include "core/rolling/patrol/obstacle_handler.h"

#include "core/rolling/navigation/handling.h"

namespace tiltlab::rolling {
namespace {

using Effect = Action::Effect;
using Thing = Obstacles::Thing;

const Parameter timeWeight{.name = "time_weight",
                           .byDefault = 3.0,
                           .min = 0,
                           .max = 1000,
                           .unit = "m/s",
                           .help = "The detour that is worth a second of acting on an obstacle"};
const Parameter damageWeight{.name = "damage_weight",
                             .byDefault = 0.5,
                             .min = 0,
                             .max = 1000,
                             .unit = "m",
                             .help = "The detour that is worth a point of damage"};
const Parameter closeDoors{.name = "close_doors",
                           .type = ValueType::Boolean,
                           .byDefault = true,
                           .help = "Close a door after passing it"};
const Parameter defend{.name = "defend",
                       .type = ValueType::Boolean,
                       .byDefault = true,
                       .help = "Defend while no weapon is ready"};

/// How long it takes to be rid of an obstacle by this action alone.
double secondsBy(const Action& action, const Thing& thing) {
    constexpr double flight = 1.2; // s
    switch (action.effect) {
    case Effect::Open:
        return action.seconds;
    case Effect::Jump:
        return action.seconds + flight;
    case Effect::Damage:
        return std::ceil(thing.health / action.damage) * (action.seconds + action.reload) - action.reload;
    default:
        return paths::blocked;
    }
}

/// Of those that pass a test.
std::optional<std::size_t> quickest(const Thing& thing, const std::function<bool(std::size_t)>& passes) {
    std::optional<std::size_t> best;
    double least = paths::blocked;
    for (std::size_t i = 0; i < thing.type().actions.size(); ++i) {
        if (const double seconds = secondsBy(thing.type().actions[i], thing); seconds < least && passes(i)) {
            least = seconds;
            best = i;
        }
    }
    return best;
}

const Action& quickestOfAll(const Thing& thing) {
    return thing.type().actions[*quickest(thing, [](std::size_t) { return true; })];
}

std::optional<Deed> deedWith(Effect effect, const Obstacles& obstacles, std::size_t index) {
    const std::vector<Action>& actions = obstacles.things()[index].type().actions;
    for (std::size_t i = 0; i < actions.size(); ++i) {
        if (actions[i].effect == effect && obstacles.canTake({index, i})) {
            return Deed{index, i};
        }
    }
    return std::nullopt;
}

/// Whether the path enters it within some metres.
bool liesAhead(const paths::Hindrance& hindrance, const Observation& seen, std::span<const paths::Site> path,
               double metres) {
    for (std::size_t i = 1; i < path.size() && (path[i - 1].at - seen.position.head<2>()).norm() < metres + 1;
         ++i) {
        if (hindrance.isEntered(path[i - 1], path[i])) {
            return true;
        }
    }
    return false;
}

} // namespace

paths::Hindrance hindranceOf(const Thing& box, double radius) {
    const Triple& size = *box.type().size;
    const int axis = size[0] >= size[1] ? 0 : 1;
    const Vec2 half = (size[axis] - size[1 - axis]) / 2 * box.obstacle->pose.linear().col(axis).head<2>();
    return {box.position.head<2>() - half, box.position.head<2>() + half,
            0.71 * size[1 - axis] + 1.25 * radius, paths::blocked, box.position.z() - size[2] / 2 + radius};
}

Parameters ObstacleHandler::parameters() {
    return {timeWeight, damageWeight, closeDoors, defend};
}

ObstacleHandler::ObstacleHandler(const Settings& settings)
    : can_(settings),
      timeWeight_(timeWeight.number(settings)),
      damageWeight_(damageWeight.number(settings)),
      closesDoors_(closeDoors.boolean(settings)),
      defends_(defend.boolean(settings)) {}

paths::Hindrance ObstacleHandler::tollOf(const Thing& thing) const {
    const Vec3 home = thing.obstacle->pose.translation(); // the map has only where a creature began
    paths::Hindrance toll = thing.type().size
                                ? hindranceOf(thing, can_.radius)
                                : paths::Hindrance{home.head<2>(), home.head<2>(),
                                                   thing.type().notice + 3 * can_.radius, 0, home.z()};
    const double seconds = secondsBy(quickestOfAll(thing), thing);
    double damage = 0;
    std::ranges::for_each(thing.type().attacks,
                          [&](const Attack& attack) { damage += attack.damage * seconds / attack.seconds; });
    toll.toll = timeWeight_ * seconds + damageWeight_ * damage;
    return toll;
}

std::vector<paths::Hindrance> ObstacleHandler::tolls(const Observation& seen) const {
    std::vector<paths::Hindrance> all;
    for (const Thing& thing :
         seen.obstacles != nullptr ? std::span(seen.obstacles->things()) : std::span<const Thing>()) {
        if (thing.isThere()) {
            all.push_back(tollOf(thing));
        }
    }
    return all;
}

Vec2 ObstacleHandler::stickTo(const Observation& seen, const Vec3& place) const {
    return stickFor(can_, seen,
                    toArrive(can_, (place - seen.position).head<2>(), seen.velocity.head<2>(), 2.5),
                    seen.groundNormal.head<2>());
}

/// It stands its ground while a weapon reaches, and else closes in.
std::optional<Control> ObstacleHandler::fight(const Observation& seen, std::size_t index) const {
    const Thing& thing = seen.obstacles->things()[index];
    const auto reaches = [&](std::size_t action) { return thing.gap <= thing.type().actions[action].range; };
    Control control{stickTo(seen, quickest(thing, reaches) ? seen.position : thing.position)};
    if (const auto action =
            quickest(thing, [&](std::size_t one) { return seen.obstacles->canTake({index, one}); })) {
        control.deed = {index, *action};
    } else if (defends_ && std::ranges::any_of(thing.type().attacks, [&](const Attack& attack) {
                   return thing.gap <= attack.range + 0.3;
               })) {
        control.deed = deedWith(Effect::Defend, *seen.obstacles, index);
    }
    return control;
}

Control ObstacleHandler::clear(const Observation& seen, std::size_t index) {
    const Thing& thing = seen.obstacles->things()[index];
    const Action& action = quickestOfAll(thing);
    const Vec3 side = thing.sideFacing(seen.position);
    const Vec3 stand = thing.nearestTo(seen.position) +
                       (can_.radius + std::min(0.6 * action.range, std::max(thing.gap, 0.7))) * side;
    if (action.effect == Effect::Open && closesDoors_) {
        opened_ = {index, side};
    }
    return {.stick = stickTo(seen, stand),
            .deed = Deed{index, static_cast<std::size_t>(&action - thing.type().actions.data())}};
}

std::optional<Control> ObstacleHandler::closeBehind(const Observation& seen) {
    const auto [index, side] = *opened_;
    const Thing& door = seen.obstacles->things()[index];
    if (!door.open || door.sideFacing(seen.position).dot(side) > -0.5 || door.gap < 0.4) {
        return std::nullopt;
    }
    opened_.reset();
    const std::optional<Deed> deed = deedWith(Effect::Close, *seen.obstacles, index);
    return deed ? std::optional(Control{.stick = stickTo(seen, seen.position), .deed = deed}) : std::nullopt;
}

std::optional<Control> ObstacleHandler::handle(const Observation& seen, std::span<const paths::Site> path) {
    if (seen.obstacles == nullptr) {
        return std::nullopt;
    }
    const std::vector<Thing>& things = seen.obstacles->things();
    if (seen.obstacles->isJumping()) {
        return Control();
    }
    if (const std::optional<Deed>& deed = seen.obstacles->deed()) {
        const Thing& thing = things[deed->obstacle];
        return thing.type().size && thing.isThere() ? clear(seen, deed->obstacle)
                                                    : Control{stickTo(seen, seen.position)};
    }
    const double braking = seen.velocity.squaredNorm() / (2 * std::max(can_.groundPull(), 0.1));
    std::optional<std::size_t> nearest;
    for (std::size_t i = 0; i < things.size(); ++i) {
        const Thing& thing = things[i];
        if (!thing.isThere() || !thing.inSight || (nearest && things[*nearest].gap < thing.gap)) {
            continue;
        }
        if ((thing.hunts && !thing.type().attacks.empty()) ||
            liesAhead(tollOf(thing), seen, path, thing.type().size ? 1.5 + braking : 3)) {
            nearest = i;
        }
    }
    if (nearest) {
        return things[*nearest].type().size ? clear(seen, *nearest) : fight(seen, *nearest);
    }
    return opened_ ? closeBehind(seen) : std::nullopt;
}

} // namespace tiltlab::rolling
