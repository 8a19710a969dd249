#include "core/rolling/agents/obstacle_handler.h"

#include "core/rolling/navigation/planner_kinds.h"
#include "core/rolling/navigation/stick_control.h"

namespace tiltlab::rolling {
namespace {

using Effect = Action::Effect;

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
double secondsBy(const Action& action, const ObstacleState& state) {
    constexpr double flight = 1.2; // s
    switch (action.effect) {
    case Effect::Open:
        return action.seconds;
    case Effect::Jump:
        return action.seconds + flight;
    case Effect::Damage:
        return std::ceil(state.health / action.damage) * (action.seconds + action.reload) - action.reload;
    default:
        return paths::blocked;
    }
}

/// The quickest of an obstacle's actions that pass a test.
std::optional<std::size_t> quickest(const ObstacleState& state,
                                    const std::function<bool(std::size_t)>& passes) {
    std::optional<std::size_t> best;
    double least = paths::blocked;
    for (std::size_t i = 0; i < state.type().actions.size(); ++i) {
        if (const double seconds = secondsBy(state.type().actions[i], state); seconds < least && passes(i)) {
            least = seconds;
            best = i;
        }
    }
    return best;
}

const Action& quickestOfAll(const ObstacleState& state) {
    return state.type().actions[*quickest(state, [](std::size_t) { return true; })];
}

std::optional<Interaction> interactionWith(Effect effect, const ObstacleTask& obstacles, std::size_t index) {
    const std::vector<Action>& actions = obstacles.states()[index].type().actions;
    for (std::size_t i = 0; i < actions.size(); ++i) {
        if (actions[i].effect == effect && obstacles.canTake({index, i})) {
            return Interaction{index, i};
        }
    }
    return std::nullopt;
}

/// Whether the path enters it within some metres.
bool liesAhead(const paths::DynamicObstacle& obstacle, const Observation& obs,
               std::span<const paths::State> path, double metres) {
    for (std::size_t i = 1; i < path.size() && (path[i - 1].at - obs.position.head<2>()).norm() < metres + 1;
         ++i) {
        if (obstacle.isEntered(path[i - 1], path[i])) {
            return true;
        }
    }
    return false;
}

} // namespace

Parameters ObstacleHandler::parameters() {
    return grouped("Obstacles", {timeWeight, damageWeight, closeDoors, defend});
}

ObstacleHandler::ObstacleHandler(const Settings& settings)
    : params_(settings),
      timeWeight_(timeWeight.number(settings)),
      damageWeight_(damageWeight.number(settings)),
      closesDoors_(closeDoors.boolean(settings)),
      defends_(defend.boolean(settings)) {}

paths::DynamicObstacle ObstacleHandler::penaltyOf(const ObstacleState& state) const {
    const Vec3 home = state.obstacle->pose.translation(); // the map has only where a creature began
    paths::DynamicObstacle penalty =
        state.type().size ? footprintOf(*state.obstacle, params_.radius)
                          : paths::DynamicObstacle{home.head<2>(), home.head<2>(),
                                                   state.type().notice + 3 * params_.radius, 0, home.z()};
    const double seconds = secondsBy(quickestOfAll(state), state);
    double damage = 0;
    std::ranges::for_each(state.type().attacks,
                          [&](const Attack& attack) { damage += attack.damage * seconds / attack.seconds; });
    penalty.penalty = timeWeight_ * seconds + damageWeight_ * damage;
    return penalty;
}

std::vector<paths::DynamicObstacle> ObstacleHandler::penalties(const Observation& obs) const {
    std::vector<paths::DynamicObstacle> all;
    const auto* task = obs.task<ObstacleTask>();
    for (const ObstacleState& state :
         task != nullptr ? std::span(task->states()) : std::span<const ObstacleState>()) {
        if (state.isThere()) {
            all.push_back(penaltyOf(state));
        }
    }
    return all;
}

Vec2 ObstacleHandler::stickTo(const Observation& obs, const Vec3& place) const {
    return stickFor(params_, obs,
                    toArrive(params_, (place - obs.position).head<2>(), obs.velocity.head<2>(), 2.5),
                    obs.groundNormal.head<2>());
}

/// It stands its ground while a weapon reaches, and else closes in.
std::optional<Control> ObstacleHandler::fight(const Observation& obs, std::size_t index) const {
    const ObstacleState& state = obs.task<ObstacleTask>()->states()[index];
    const auto reaches = [&](std::size_t action) { return state.gap <= state.type().actions[action].range; };
    Control control{stickTo(obs, quickest(state, reaches) ? obs.position : state.position)};
    if (const auto action = quickest(
            state, [&](std::size_t one) { return obs.task<ObstacleTask>()->canTake({index, one}); })) {
        control.interaction = {index, *action};
    } else if (defends_ && std::ranges::any_of(state.type().attacks, [&](const Attack& attack) {
                   return state.gap <= attack.range + 0.3;
               })) {
        control.interaction = interactionWith(Effect::Defend, *obs.task<ObstacleTask>(), index);
    }
    return control;
}

Control ObstacleHandler::clear(const Observation& obs, std::size_t index) {
    const ObstacleState& state = obs.task<ObstacleTask>()->states()[index];
    const Action& action = quickestOfAll(state);
    const Vec3 side = state.obstacle->sideFacing(obs.position);
    const Vec3 stand = state.obstacle->nearestTo(obs.position) +
                       (params_.radius + std::min(0.6 * action.range, std::max(state.gap, 0.7))) * side;
    if (action.effect == Effect::Open && closesDoors_) {
        opened_ = {index, side};
    }
    return {.stick = stickTo(obs, stand),
            .interaction =
                Interaction{index, static_cast<std::size_t>(&action - state.type().actions.data())}};
}

std::optional<Control> ObstacleHandler::closeBehind(const Observation& obs) {
    const auto [index, side] = *opened_;
    const ObstacleState& door = obs.task<ObstacleTask>()->states()[index];
    if (!door.open || door.obstacle->sideFacing(obs.position).dot(side) > -0.5 || door.gap < 0.4) {
        return std::nullopt;
    }
    opened_.reset();
    const std::optional<Interaction> interaction =
        interactionWith(Effect::Close, *obs.task<ObstacleTask>(), index);
    return interaction
               ? std::optional(Control{.stick = stickTo(obs, obs.position), .interaction = interaction})
               : std::nullopt;
}

std::optional<Control> ObstacleHandler::handle(const Observation& obs, std::span<const paths::State> path) {
    if (obs.task<ObstacleTask>() == nullptr) {
        return std::nullopt;
    }
    const std::vector<ObstacleState>& states = obs.task<ObstacleTask>()->states();
    if (obs.task<ObstacleTask>()->isJumping()) {
        return Control();
    }
    if (const std::optional<Interaction>& interaction = obs.task<ObstacleTask>()->interaction()) {
        const ObstacleState& state = states[interaction->obstacle];
        return state.type().size && state.isThere() ? clear(obs, interaction->obstacle)
                                                    : Control{stickTo(obs, obs.position)};
    }
    const double braking = obs.velocity.squaredNorm() / (2 * params_.brakingPull());
    std::optional<std::size_t> nearest;
    for (std::size_t i = 0; i < states.size(); ++i) {
        const ObstacleState& state = states[i];
        if (!state.isThere() || !state.inSight || (nearest && states[*nearest].gap < state.gap)) {
            continue;
        }
        if ((state.hunts && !state.type().attacks.empty()) ||
            liesAhead(penaltyOf(state), obs, path, state.type().size ? 1.5 + braking : 3)) {
            nearest = i;
        }
    }
    if (nearest) {
        return states[*nearest].type().size ? clear(obs, *nearest) : fight(obs, *nearest);
    }
    return opened_ ? closeBehind(obs) : std::nullopt;
}

} // namespace tiltlab::rolling
