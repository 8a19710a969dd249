#include "core/rolling/simulation/simulation.h"

#include "core/rolling/stage/parameters.h"

#include <algorithm>
#include <utility>

namespace tiltlab::rolling {
namespace {

constexpr double crowdCellInRadii = 6;
constexpr double touchingGap = 0.05; // radii
constexpr double partedGap = 0.5;    // radii, after which a new touch counts as a new collision

} // namespace

Pose BoxState::pose() const {
    constexpr double farAway = maxCoordinate / 10; // clear of any floor below
    const double depth = lowered > 1 ? farAway : lowered * ((*obstacle->type.size)[2] + 0.05);
    return toPose(Eigen::Translation3d(0, 0, -depth) * obstacle->pose);
}

Simulation::Simulation(const StageAssets& assets, const RunSpec& spec, std::span<const BallSetup> balls,
                       std::span<const TaskKind> tasks, Observer& observer)
    : assets_(assets),
      observer_(observer),
      maxFrames_(parameter::maxFrames.integer(spec.settings)),
      requiredCoins_(parameter::requireCoins.boolean(spec.settings) ? assets.layout.requiredCoins : 0),
      scene_(assets, spec.settings, balls[player].start),
      crowd_(crowdCellInRadii * scene_.params().radius) {
    std::ranges::for_each(balls, [this](const BallSetup& setup) { addBall(setup); });
    for (const Obstacle& obstacle : assets.layout.obstacles) {
        if (obstacle.type.size) {
            state_.boxes.push_back({&obstacle});
        }
    }
    for (const TaskKind& kind : tasks) {
        if (kind.isOn(assets.layout)) {
            state_.tasks.push_back(kind.make(*this, spec));
        }
    }
    followBalls();
    state_.travel.begin(scene_.ball(), goalOf(player));
    observer_.frameEnded(*this);
}

void Simulation::addBall(const BallSetup& setup) {
    const std::size_t number = ballCount();
    Ball& ball = state_.balls.emplace_back(
        Ball{setup.group, {setup.seed, "control_noise"}, parameter::controlNoise.number(*setup.settings)});
    if (number == player) {
        ball.track = Track{.name = "ball"};
        return;
    }
    const OtherBalls& group = *setup.group;
    scene_.addBall(*setup.settings, setup.start);
    if (group.isGoal) {
        state_.quarry.push_back(number);
    }
    if (group.waits) {
        dismiss(number);
    } else if (group.starts.size() == 1) {
        ball.track = Track{.name = group.name};
    }
}

double Simulation::gapTo(std::size_t ball) const {
    return (scene_.ball(ball).position - scene_.ball().position).norm() - scene_.params(ball).radius -
           scene_.params().radius;
}

void Simulation::summon(std::size_t ball) {
    scene_.setPresent(ball, true);
    observer_.ballEntered(ball);
}

void Simulation::dismiss(std::size_t ball) {
    scene_.setPresent(ball, false);
    std::erase(state_.quarry, ball);
    observer_.ballLeft(ball, scene_.physics().pose(ball));
}

void Simulation::setBox(std::size_t box, bool blocks, double lowered) {
    BoxState& state = state_.boxes[box];
    state.blocks = blocks;
    state.lowered = lowered;
    const StageLayout& layout = assets_.layout;
    scene_.moveBody(layout.bodies.size() + (state.obstacle - layout.obstacles.data()), state.pose());
}

std::optional<Vec3> Simulation::goalOf(std::size_t ball) const {
    if (state_.balls[ball].aim) {
        return state_.balls[ball].aim;
    }
    for (const Polymorphic<Task>& task : tasks().first(ball == player ? tasks().size() : 0)) {
        if (std::optional<Vec3> goal = task->goal()) {
            return goal;
        }
    }
    const std::vector<Zone>& goals = assets_.layout.goals;
    if (goals.size() == 1 && state_.quarry.empty()) {
        return toVector(goals.front().position);
    }
    const Vec3& position = scene_.ball(ball).position;
    std::optional<Vec3> nearest;
    const auto offer = [&](const Vec3& goal) {
        if (!nearest || (goal - position).norm() < (*nearest - position).norm()) {
            nearest = goal;
        }
    };
    std::ranges::for_each(goals, [&](const Zone& goal) { offer(toVector(goal.position)); });
    for (const std::size_t other :
         ball == player ? std::span(state_.quarry) : std::span<const std::size_t>()) {
        offer(scene_.ball(other).position);
    }
    return nearest;
}

Observation Simulation::observe(std::size_t ball, Recording* recording) const {
    const BallState& state = scene_.ball(ball);
    return {state,
            state_.frame,
            state_.balls[ball].stick,
            goalOf(ball).value_or(state.position),
            {assets_.ground, scene_.physics(), scene_.stageState()},
            crowd_,
            ball,
            recording,
            ball == player ? boxes() : std::span<const BoxState>(),
            ball == player ? tasks() : std::span<const Polymorphic<Task>>()};
}

bool Simulation::allows(const Interaction& interaction) const {
    return std::ranges::any_of(state_.tasks,
                               [&](const Polymorphic<Task>& task) { return task->allows(interaction); });
}

/// Returns the control with its noise.
Control Simulation::steer(std::size_t ball, Control control) {
    Ball& own = state_.balls[ball];
    own.stick = control.stick;
    if (own.noiseDeviation > 0) {
        control.stick.x() += own.noiseDeviation * own.noise.normal();
        control.stick.y() += own.noiseDeviation * own.noise.normal();
    }
    scene_.steer(ball, control);
    return control;
}

void Simulation::step(std::span<const Control> controls) {
    const Control noisy = steer(player, controls[player]);
    for (std::size_t ball = player + 1; ball < ballCount(); ++ball) {
        if (scene_.isPresent(ball)) {
            steer(ball, controls[ball]);
        }
    }
    for (Polymorphic<Task>& task : state_.tasks) {
        if (const std::optional<Interaction>& wanted = controls[player].interaction;
            wanted && task->allows(*wanted)) {
            task->begin(*wanted, *this);
        }
    }
    observer_.steered(*this, noisy);

    const double heightBefore = scene_.ball().position.z();
    const double stride = scene_.step(observer_);
    ++state_.frame;
    if (const Vec3& now = scene_.ball().position;
        stride > scene_.params().radius && !scene_.params().slides && state_.tunnelledAt == 0 &&
        std::abs(now.z() - heightBefore) <= stride &&
        assets_.ground.hits(now.x(), now.y(), std::min(now.z(), heightBefore),
                            std::max(now.z(), heightBefore))) {
        state_.tunnelledAt = state_.frame;
    }
    followBalls();
    state_.travel.add(scene_.ball(), goalOf(player), stride);
    for (std::size_t ball = 0; ball < ballCount(); ++ball) {
        state_.hash = scene_.physics().hashState(state_.hash, ball);
    }
    state_.ending = judge();
    observer_.frameEnded(*this);
    if (state_.ending) {
        report(state_.ending->event);
    }
}

/// Keeps the tracks, counts collisions, drops the fallen, and lets the tasks answer.
void Simulation::followBalls() {
    for (std::size_t number = 0; number < ballCount(); ++number) {
        Ball& ball = state_.balls[number];
        if (!scene_.isPresent(number)) {
            continue;
        }
        if (ball.track) {
            ball.track->follow(state_.frame, scene_.physics().position(number));
        }
        if (number == player) {
            continue;
        }
        const bool touches =
            gapTo(number) <= (ball.touchesPlayer ? partedGap : touchingGap) * scene_.params(number).radius;
        if (!std::exchange(ball.touchesPlayer, touches) && touches && !ball.group->isGoal) {
            ++state_.collisions;
            report("Collides: " + ball.group->name);
        }
        if (scene_.ball(number).position.z() <= assets_.layout.fallOutZ) {
            dismiss(number);
        }
    }
    for (Polymorphic<Task>& task : state_.tasks) {
        task->advance(*this);
    }
    gatherCrowd();
}

void Simulation::gatherCrowd() {
    if (ballCount() == 1) {
        return;
    }
    std::vector<Neighbour> balls;
    balls.reserve(ballCount());
    for (std::size_t ball = 0; ball < ballCount(); ++ball) {
        if (scene_.isPresent(ball)) {
            const OtherBalls* group = state_.balls[ball].group;
            balls.push_back({ball, group != nullptr ? std::string_view(group->name) : ownBallName,
                             scene_.ball(ball).position, scene_.ball(ball).velocity,
                             scene_.params(ball).radius, group == nullptr || group->isAvoided});
        }
    }
    crowd_.gather(std::move(balls));
}

std::optional<Ending> Simulation::judge() const {
    const Vec3& position = scene_.ball().position;
    const double radius = scene_.params().radius;
    const auto holds = [&](const Zone& goal) { return goal.holds(position, radius); };
    const auto isCaught = [&](std::size_t other) {
        return gapTo(other) <= touchingGap * (scene_.params(other).radius + radius);
    };
    if (scene_.stageState().coins() >= requiredCoins_ &&
        (std::ranges::any_of(assets_.layout.goals, holds) || std::ranges::any_of(state_.quarry, isCaught))) {
        return Ending{outcome::goal, "Reaches the goal", true};
    }
    if (position.z() <= assets_.layout.fallOutZ) {
        return Ending{outcome::fallOut, "Falls out"};
    }
    for (const Polymorphic<Task>& task : state_.tasks) {
        if (std::optional<Ending> ending = task->ending()) {
            return ending;
        }
    }
    if (state_.frame < maxFrames_) {
        return std::nullopt;
    }
    for (const Polymorphic<Task>& task : state_.tasks) {
        if (std::optional<Ending> ending = task->endingAtTimeLimit()) {
            return ending;
        }
    }
    return Ending{outcome::timeout, "Runs out of time"};
}

void Simulation::abort(const AgentAbort& reason) {
    state_.ending = {.outcome = reason.outcome, .event = reason.what(), .aborted = true};
    report(capitalised(reason.what()));
}

void Simulation::dropNoiseAndTracks() {
    for (Ball& ball : state_.balls) {
        ball.noiseDeviation = 0;
        ball.track.reset();
    }
}

void Simulation::restore(const Snapshot& snapshot) {
    state_ = snapshot.state;
    scene_.restore(snapshot.scene);
    gatherCrowd();
}

RunResult Simulation::result() const {
    const Ending ending = state_.ending.value_or(Ending());
    RunResult result{
        .outcome = std::string(ending.outcome),
        .metrics = state_.travel.metrics(scene_.ball(), state_.frame, scene_.params().stepSeconds, ending),
        .hash = state_.hash,
        .remark = ending.aborted ? ending.event : ""};
    if (state_.tunnelledAt > 0 && result.remark.empty()) {
        result.remark = "the ball moved more than its radius in frame " + std::to_string(state_.tunnelledAt) +
                        ", and its centre passed into the ground; lower step_seconds";
    }
    if (!assets_.layout.otherBalls.empty()) {
        result.metrics[collisionsMetric().name] = static_cast<double>(state_.collisions);
    }
    for (const Polymorphic<Task>& task : state_.tasks) {
        task->measure(result.metrics);
    }
    for (const Ball& ball : state_.balls) {
        if (ball.track) {
            result.tracks.push_back(*ball.track);
        }
    }
    return result;
}

} // namespace tiltlab::rolling
