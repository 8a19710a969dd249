#include "core/rolling/world/recorder.h"

#include "core/rolling/stage/parameters.h"
#include "core/rolling/tasks/patrol_task.h"

namespace tiltlab::rolling {

void MotionIndex::recordMovers(const StageState& state, Recording& recording) const {
    if (state.movers().size() * static_cast<std::size_t>(recording.lastFrame) < mostPoses) {
        for (auto motion = movers.begin(); const std::size_t body : state.movers()) {
            recording.motions[*motion++].poses.push_back(toPose(state.poseOf(body)));
        }
    }
}

MotionIndex::MotionIndex(const StageLayout& layout, double playersRadius, Recording& recording) {
    const auto add = [&](std::vector<std::size_t>& index, Shape shape) {
        index.push_back(recording.motions.size());
        recording.motions.push_back({std::move(shape)});
    };
    add(balls, {.name = "ball", .purpose = Purpose::Actor, .radius = static_cast<float>(playersRadius)});
    for (const Body& body : layout.bodies) {
        if (body.moves()) {
            add(movers, shapeOf(body));
        }
    }
    for (const OtherBalls& group : layout.otherBalls) {
        std::ranges::for_each(group.starts, [&](Point /*start*/) { add(balls, shapeOf(group, {})); });
    }
    for (const Obstacle& obstacle : layout.obstacles) {
        if (obstacle.type.size) {
            add(boxes, shapeOf(obstacle.body));
        }
    }
}

Recorder::Recorder(const StageAssets& assets, const Settings& settings, Recording& recording)
    : recording_(
          recording = {.scene = assets.scene, .frameSeconds = parameter::stepSeconds.number(settings)}),
      motions_(assets.layout, parameter::ballRadius.number(settings), recording) {
    for (std::size_t shape = 0; shape < recording.scene.size(); ++shape) {
        if (recording.scene[shape].purpose == Purpose::Pickup) {
            coins_.push_back(shape);
        }
    }
    for (const SizeItem& item : parameter::isNeverball(settings) ? std::span(assets.layout.sizeItems)
                                                                 : std::span<const SizeItem>()) {
        sizeItems_.push_back(recording.scene.size());
        recording.scene.push_back({.name = item.growth > 0 ? "grow" : "shrink",
                                   .purpose = Purpose::Pickup,
                                   .position = item.position,
                                   .radius = static_cast<float>(Coin::radius),
                                   .colour = item.growth > 0 ? 0xFF009E73 : 0xFFD55E00});
    }
}

void Recorder::steered(const Simulation& simulation, const Control& control) {
    constexpr LayerStyle controlLayer{"Control", "What the agent asks for: for a blend, the weighted sum", 3,
                                      true};
    constexpr LayerStyle tiltLayer{"Tilt", "The tilt that the ball feels, which lags behind the control", 4};
    constexpr double metresPerUnit = 3;
    const BallState& ball = simulation.scene().ball();
    const Vec2 felt = simulation.scene().params().withinReach(control.stick);
    recording_.draw(controlLayer, Primitive::Arrow, toPoint(ball.position),
                    beside(ball.position, metresPerUnit * felt));
    recording_.draw(tiltLayer, Primitive::Arrow, toPoint(ball.position),
                    beside(ball.position, metresPerUnit * ball.tilt));
    recording_.log({"Control", "x", "", 3}, felt.x());
    recording_.log({"Control", "y", "", 4}, felt.y());
    if (simulation.scene().params().kind != BallClass::Roller) {
        recording_.log({"Control", "lift", "", 2}, control.lift);
    }
    recording_.isDeciding = false;
    ++frame_;
}

void Recorder::frameEnded(const Simulation& simulation) {
    constexpr LayerStyle velocityLayer{"Velocity", "Where the ball would be in half a second", 5};
    recording_.lastFrame = frame_;
    recordPoses(simulation);
    for (const Polymorphic<Task>& task : simulation.tasks()) {
        task->draw(simulation, recording_);
    }
    const BallState& ball = simulation.scene().ball();
    recording_.draw(velocityLayer, Primitive::Arrow, toPoint(ball.position),
                    toPoint(ball.position + ball.velocity / 2));
    recording_.log({"Speed", "speed", "m/s", 5}, ball.velocity.norm());
    if (const std::optional<double> distance = simulation.travel().distance()) {
        recording_.log({"To goal", "distance", "m", 0}, *distance);
    }
    noteFlight(ball);
}

void Recorder::recordPoses(const Simulation& simulation) {
    const PhysicsScene& scene = simulation.scene();
    const bool hasRoom = simulation.ballCount() * static_cast<std::size_t>(frame_) < mostPoses;
    for (std::size_t ball = 0; ball < simulation.ballCount(); ++ball) {
        if (std::vector<Pose>& poses = recording_.motions[motions_.balls[ball]].poses;
            scene.isPresent(ball) && (hasRoom || ball == player || poses.empty())) {
            poses.push_back(scene.physics().pose(ball));
        }
    }
    if (Motion& own = recording_.motions.front(); !sizeItems_.empty()) {
        own.sizes.push_back(static_cast<float>(scene.params().radius) / own.shape.radius);
    }
    for (auto motion = motions_.boxes.begin(); const BoxState& box : simulation.boxes()) {
        recording_.motions[*motion++].poses.push_back(box.pose());
    }
    motions_.recordMovers(scene.stageState(), recording_);
}

void Recorder::noteFlight(const BallState& ball) {
    constexpr double longFlight = 0.25; // s; anything shorter is a hop
    lastOnGround_ = ball.onGround ? frame_ : lastOnGround_;
    const bool flying = (frame_ - lastOnGround_) * recording_.frameSeconds > longFlight;
    if (flying != wasFlying_) {
        recording_.events.push_back({lastOnGround_, flying ? "Leaves the ground" : "Lands"});
        wasFlying_ = flying;
    }
}

void Recorder::happened(std::string_view event) {
    recording_.events.push_back({frame_, std::string(event)});
}

void Recorder::coinCollected(std::size_t coin) {
    happened("Collects a coin");
    recording_.scene[coins_[coin]].lastFrame = frame_ - 1;
}

void Recorder::sizeItemTaken(std::size_t item) {
    recording_.scene[sizeItems_[item]].lastFrame = frame_ - 1;
}

void Recorder::ballEntered(std::size_t ball) {
    Motion& motion = recording_.motions[motions_.balls[ball]];
    motion.shape.lastFrame = Shape().lastFrame;
    motion.firstFrame = frame_;
    motion.poses.clear();
}

void Recorder::ballLeft(std::size_t ball, const Pose& pose) {
    Motion& motion = recording_.motions[motions_.balls[ball]];
    motion.shape.lastFrame = frame_ - 1;
    motion.poses.push_back(pose);
}

Recording previewOf(const StageLayout& layout) {
    Recording recording{.scene = sceneOf(layout, false)};
    const MotionIndex motions(layout, parameter::ballRadius.number(layout.defaults), recording);
    auto ball = motions.balls.begin();
    recording.motions[*ball++].poses = {{layout.start}};
    for (const OtherBalls& group : layout.otherBalls) {
        std::ranges::for_each(group.starts,
                              [&](Point start) { recording.motions[*ball++].poses = {{start}}; });
    }
    for (auto box = motions.boxes.begin(); const Obstacle& obstacle : layout.obstacles) {
        if (obstacle.type.size) {
            recording.motions[*box++].poses = {toPose(obstacle.pose)};
        }
    }
    drawWaypoints(layout, recording);
    drawRanges(layout, 0, recording);

    double seconds = 0;
    for (const Body& body : layout.bodies) {
        seconds = std::max(seconds, cycleSeconds(layout, body));
    }
    StageState state(layout);
    state.startAll();
    motions.recordMovers(state, recording);
    for (; recording.lastFrame < std::lround(seconds / recording.frameSeconds); ++recording.lastFrame) {
        state.advance(recording.frameSeconds);
        motions.recordMovers(state, recording);
    }
    return recording;
}

} // namespace tiltlab::rolling
