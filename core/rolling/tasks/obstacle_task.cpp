#include "core/rolling/tasks/obstacle_task.h"

#include "core/rolling/simulation/simulation.h"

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

constexpr const char* defeated = "defeated";

std::vector<Column> obstacleMetrics() {
    return {{.name = "damage_taken", .help = "By the guard, after its defences", .better = Better::Lower},
            {.name = "obstacle_frames",
             .type = ValueType::Integer,
             .help = "Frames that the guard spent in actions on obstacles",
             .better = Better::Lower,
             .title = "Frames at obstacles"}};
}

} // namespace

TaskKind ObstacleTask::kind() {
    return {.isOn = [](const StageLayout& layout) { return !layout.obstacles.empty(); },
            .parameters = [](const StageLayout& /*layout*/) { return parameters(); },
            .declare =
                [](ResultColumns& reported) {
                    std::ranges::copy(obstacleMetrics(), std::back_inserter(reported.metrics));
                    reported.outcomes.push_back({defeated});
                },
            .make = [](Simulation& simulation, const RunSpec& spec) -> Polymorphic<Task> {
                return std::make_unique<ObstacleTask>(simulation, spec.settings);
            }};
}

Parameters ObstacleTask::parameters() {
    return grouped("Obstacles", {obstacleCount, guardHealth});
}

ObstacleTask::ObstacleTask(Simulation& simulation, const Settings& settings)
    : params_(settings), health_(guardHealth.number(settings)) {
    const StageLayout& layout = simulation.assets().layout;
    for (const Obstacle& obstacle : layout.obstacles) {
        const bool there = std::ssize(states_) < obstacleCount.integer(settings);
        ObstacleState state{.obstacle = &obstacle,
                            .position = obstacle.pose.translation(),
                            .health = there ? obstacle.type.health : 0,
                            .lowered = there ? 0.0 : 2.0,
                            .attacksReady = std::vector(obstacle.type.attacks.size(), 0),
                            .actionsReady = std::vector(obstacle.type.actions.size(), 0)};
        if (!obstacle.type.size) {
            state.ball = firstBallOf(layout, obstacle.group);
            if (there) {
                simulation.summon(state.ball);
            }
        }
        states_.push_back(std::move(state));
    }
}

int ObstacleTask::framesOf(double seconds) const {
    return static_cast<int>(std::lround(std::min(seconds / params_.stepSeconds, 1e9)));
}

bool ObstacleTask::canTake(const Interaction& interaction) const {
    const ObstacleState& state = states_[interaction.obstacle];
    const Action& action = actionOf(interaction);
    const bool fits =
        action.effect == Effect::Close ? state.health > 0 && state.open && state.gap > 0.1 : state.isThere();
    return fits && state.inSight && state.gap <= action.range &&
           frame_ >= state.actionsReady[interaction.action];
}

void ObstacleTask::begin(const Interaction& interaction, Simulation& simulation) {
    interaction_ = interaction;
    interactionEnds_ = frame_ + std::max(1, framesOf(actionOf(interaction).seconds));
    simulation.report(fmt::format("{}: {}", capitalised(actionOf(interaction).name),
                                  states_[interaction.obstacle].type().name));
}

void ObstacleTask::sense(ObstacleState& state, Simulation& simulation) const {
    const ObstacleType& type = state.type();
    const Vec3& guard = simulation.scene().ball().position;
    if (!type.size) {
        state.health = simulation.scene().isPresent(state.ball) ? state.health : 0; // it may have fallen out
        state.position = simulation.scene().ball(state.ball).position;
    }
    const Vec3 nearest = type.size ? state.obstacle->nearestTo(guard) : state.position;
    state.gap = (nearest - guard).norm() - params_.radius - (type.size ? 0 : type.radius);
    double reach = type.size ? 0 : 1.5 * type.notice;
    std::ranges::for_each(type.actions, [&](const Action& action) { reach = std::max(reach, action.range); });
    std::ranges::for_each(type.attacks, [&](const Attack& one) { reach = std::max(reach, one.range); });
    state.inSight =
        state.health > 0 && state.gap <= reach &&
        !simulation.scene().physics().cast(toPoint(guard), toPoint(guard + 0.95 * (nearest - guard)));
    if (!type.size && state.health > 0) {
        const bool provoked = state.hunts || state.health < type.health;
        state.hunts = state.inSight && state.gap <= (provoked ? reach : type.notice);
        simulation.aim(state.ball, state.hunts ? guard : Vec3(state.obstacle->pose.translation()));
    }
}

/// An attack takes its time from when the guard comes within its range.
void ObstacleTask::attack(ObstacleState& state, Simulation& simulation) {
    for (std::size_t i = 0; const Attack& one : state.type().attacks) {
        int& ready = state.attacksReady[i++];
        if (!state.isThere() || !state.inSight || state.gap > one.range ||
            (!state.hunts && !state.type().size)) {
            ready = std::max(ready, frame_ + framesOf(one.seconds / 2));
        } else if (frame_ >= ready) {
            const bool defends = interaction_ && actionOf(*interaction_).effect == Effect::Defend;
            const double damage = one.damage * (defends ? 1 - actionOf(*interaction_).block : 1);
            damageTaken_ += damage;
            ready = frame_ + framesOf(one.seconds);
            simulation.report(
                fmt::format("Takes {} damage: {}'s {}", rounded(damage), state.type().name, one.name));
        }
    }
}

/// Throws the guard to the far side, on an arc that clears the near edge.
void ObstacleTask::jump(const ObstacleState& state, Simulation& simulation) {
    constexpr double beyond = 0.7; // m
    const Vec3& guard = simulation.scene().ball().position;
    const Vec3 side = state.obstacle->sideFacing(guard);
    const Vec3 size(state.type().size->data());
    const double depth = (state.obstacle->pose.linear().transpose() * side).cwiseAbs().dot(size);
    const double length = state.gap + depth + 2 * params_.radius + beyond;
    const double atEdge = std::clamp((state.gap + 0.3 * params_.radius) / length, 0.1, 0.5);
    const double rise = std::sqrt(2 * params_.gravity * (size.z() + 0.2) / (4 * atEdge * (1 - atEdge)));
    const double seconds = params_.gravity > 0 ? 2 * rise / params_.gravity : 1;
    simulation.launchPlayer(rise * Vec3::UnitZ() - length / seconds * side);
    jumping_ = true;
    interactionEnds_ = frame_ + framesOf(seconds);
}

void ObstacleTask::complete(Simulation& simulation) {
    ObstacleState& state = states_[interaction_->obstacle];
    const Action& action = actionOf(*interaction_);
    if (!std::exchange(jumping_, false) && canTake(*interaction_)) {
        // One weapon serves against all of a kind, and against any other kind that names it.
        for (ObstacleState& other : states_) {
            for (std::size_t i = 0; i < other.actionsReady.size(); ++i) {
                other.actionsReady[i] = other.type().actions[i].name == action.name
                                            ? frame_ + framesOf(action.reload)
                                            : other.actionsReady[i];
            }
        }
        state.open = action.effect == Effect::Open;
        state.health -= action.effect == Effect::Damage ? action.damage : 0;
        if (state.health <= 0) {
            simulation.report(
                fmt::format("The {} is {}", state.type().name, state.type().size ? "broken" : "down"));
        }
        if (state.health <= 0 && !state.type().size) {
            simulation.dismiss(state.ball);
        } else if (action.effect == Effect::Jump) {
            return jump(state, simulation);
        }
    }
    interaction_.reset();
}

void ObstacleTask::advance(Simulation& simulation) {
    frame_ = simulation.frame();
    std::ranges::for_each(states_, [&](ObstacleState& state) { sense(state, simulation); });
    busyFrames_ += interaction_ ? 1 : 0;
    std::ranges::for_each(states_, [&](ObstacleState& state) { attack(state, simulation); });
    if (interaction_ && (frame_ >= interactionEnds_ || states_[interaction_->obstacle].health <= 0)) {
        complete(simulation);
    }
    for (std::size_t box = 0; ObstacleState & state : states_) {
        if (state.type().size) {
            const double slide = params_.stepSeconds / slideSeconds;
            const double sunk = state.lowered >= 1 ? 2 : std::min(state.lowered + slide, 1.0);
            state.lowered = state.isThere() ? std::clamp(state.lowered - slide, 0.0, 1.0) : sunk;
            simulation.setBox(box++, state.isThere(), state.lowered);
        }
    }
}

std::optional<Ending> ObstacleTask::ending() const {
    return damageTaken_ >= health_ ? std::optional(Ending{defeated, "Is defeated"}) : std::nullopt;
}

void ObstacleTask::measure(Metrics& metrics) const {
    metrics["damage_taken"] = damageTaken_;
    metrics["obstacle_frames"] = static_cast<double>(busyFrames_);
}

void ObstacleTask::draw(const Simulation& simulation, Recording& recording) const {
    constexpr LayerStyle healthLayer{"Health", "Of each obstacle that has been damaged", 3, true};
    constexpr LayerStyle actionLayer{"Action", "From the guard to what it acts on", 1, true};
    for (const ObstacleState& state : states_) {

        if (state.isThere() && state.health < state.type().health) {
            recording.draw(healthLayer, Primitive::Bar, toPoint(state.position + Vec3::UnitZ()), {},
                           state.health / state.type().health);
        }
    }
    if (interaction_) {
        recording.draw(actionLayer, Primitive::Arrow, toPoint(simulation.scene().ball().position),
                       toPoint(states_[interaction_->obstacle].position));
    }
    recording.enter("Action", interaction_ ? capitalised(actionOf(*interaction_).name) : "");
    recording.log({"Health", "health", "", 3}, std::max(health_ - damageTaken_, 0.0));
}

} // namespace tiltlab::rolling
