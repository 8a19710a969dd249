#include "core/rolling/rolling_run.h"

#include "core/base/random.h"
#include "core/rolling/agents/agent.h"
#include "core/rolling/machinery.h"
#include "core/rolling/parameters.h"
#include "core/rolling/physics/ball_physics.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace tiltlab::rolling {
namespace {

struct Ending {
    const char* outcome;
    const char* event;
};

constexpr Ending reachedGoal{"goal", "Reaches the goal"};
constexpr Ending fellOut{"fall_out", "Falls out"};
constexpr Ending timedOut{"timeout", "Runs out of time"};

constexpr double never = std::numeric_limits<double>::infinity();

Point jitteredStart(const Course& course, const RunSpec& spec) {
    RandomStream random(spec.seed, "start_jitter");
    Vec2 offset = Vec2::Ones();
    while (offset.squaredNorm() > 1) { // rejection needs no sine, whose last bit differs between libraries
        offset.x() = random.uniform(-1, 1);
        offset.y() = random.uniform(-1, 1);
    }
    return beside(toVector(course.layout.start), parameter::startJitter.number(spec.settings) * offset);
}

BallPhysics makePhysics(const Course& course, const RunSpec& spec) {
    using namespace parameter;
    const Settings& settings = spec.settings;
    std::vector<BodyDefinition> bodies;
    bodies.reserve(course.layout.bodies.size());
    for (const Body& body : course.layout.bodies) {
        const std::optional<Solid>& solid = course.solids[bodies.size()];
        bodies.push_back(
            {solid ? &*solid : nullptr,
             {body.friction.value_or(stageFriction.number(settings)),
              body.restitution.value_or(stageRestitution.number(settings))},
             body.moves() ? std::optional(toPose(course.layout.firstPose(body))) : std::nullopt});
    }
    return {{.position = jitteredStart(course, spec),
             .radius = ballRadius.number(settings),
             .mass = ballMass.number(settings),
             .surface = {ballFriction.number(settings), ballRestitution.number(settings)},
             .linearDamping = linearDamping.number(settings),
             .angularDamping = angularDamping.number(settings),
             .smoothSeams = smoothSeams.boolean(settings)},
            bodies};
}

std::unique_ptr<Agent> makeAgent(const RunSpec& spec) {
    for (const AgentKind& kind : agentKinds()) {
        if (kind.info.name == spec.agent) {
            return kind.make(spec.settings);
        }
    }
    throw InputError("this version of Tiltlab has no agent '" + spec.agent + "'");
}

/// Starts the recording, if there is one, with the stage and the ball.
Recording* begun(Recording* recording, const Course& course, const Settings& settings) {
    if (recording != nullptr) {
        const Shape ball{.name = "ball",
                         .purpose = Purpose::Actor,
                         .radius = static_cast<float>(parameter::ballRadius.number(settings))};
        *recording = {.scene = course.scene,
                      .frameSeconds = parameter::stepSeconds.number(settings),
                      .motions = {{ball}}};
    }
    return recording;
}

Value unlessNever(double distance) {
    return distance < never ? Value(distance) : Value();
}

/// The stage never tilts; gravity does, and follows the stick with a lag.
class TiltedGravity {
public:
    explicit TiltedGravity(const Settings& settings)
        : strength_(parameter::gravity.number(settings)),
          tilt_(parameter::tilt.number(settings)),
          kept_(parameter::tiltSmoothing.number(settings)),
          applied_(Vec3(0, 0, -strength_).cast<float>()) {}

    void follow(const Vec2& stick) {
        const Vec2 sideways = tilt_ * strength_ * stick / std::max(1.0, stick.norm());
        const double down = std::sqrt(std::max(0.0, strength_ * strength_ - sideways.squaredNorm()));
        const Eigen::Vector3f target = Vec3(sideways.x(), sideways.y(), -down).cast<float>();
        applied_ = applied_ * static_cast<float>(kept_) + target * static_cast<float>(1 - kept_);
    }

    Point applied() const { return {applied_.x(), applied_.y(), applied_.z()}; }

    /// The stick that would hold the present tilt.
    Vec2 asStick() const {
        const double full = tilt_ * strength_;
        return full > 0 ? Vec2(applied_.head<2>().cast<double>() / full) : Vec2::Zero();
    }

private:
    double strength_;
    double tilt_;
    double kept_;
    Eigen::Vector3f applied_; ///< in single precision, as in the study's own stack
};

class RollingRun : public Run {
public:
    RollingRun(const Course& course, const RunSpec& spec, Recording* recording)
        : course_(course),
          recording_(begun(recording, course, spec.settings)),
          machinery_(course.layout, recording),
          agent_(makeAgent(spec)),
          physics_(makePhysics(course, spec)),
          gravity_(spec.settings),
          noise_(spec.seed, "control_noise"),
          noiseDeviation_(parameter::controlNoise.number(spec.settings)),
          stepSeconds_(parameter::stepSeconds.number(spec.settings)),
          maxFrames_(parameter::maxFrames.integer(spec.settings)),
          radius_(parameter::ballRadius.number(spec.settings)),
          requiredCoins_(parameter::requireCoins.boolean(spec.settings) ? course.layout.requiredCoins : 0) {
        locate();
        if (recording_ != nullptr) {
            recordState();
        }
    }

    bool step(std::span<const double> outside) override {
        control_ = outside.size() == 2
                       ? Vec2(outside[0], outside[1])
                       : agent_->control({position_,
                                          toVector(physics_.velocity()),
                                          control_,
                                          goal_,
                                          {course_.ground, machinery_.movers().empty() ? nullptr : &physics_},
                                          recording_});
        Vec2 stick = control_;
        if (noiseDeviation_ > 0) {
            stick.x() += noiseDeviation_ * noise_.normal();
            stick.y() += noiseDeviation_ * noise_.normal();
        }
        gravity_.follow(stick);
        if (recording_ != nullptr) {
            recordControl(stick / std::max(1.0, stick.norm()));
        }

        machinery_.advance(stepSeconds_);
        for (const std::size_t body : machinery_.movers()) {
            physics_.moveBody(body, toPose(machinery_.poseOf(body)), stepSeconds_);
        }
        physics_.step(gravity_.applied(), stepSeconds_);
        ++frame_;
        measure();
        ending_ = judge();
        if (recording_ != nullptr) {
            recordState();
        }
        return ending_ == nullptr;
    }

    RunResult result() const override {
        const double frames = ending_ == &timedOut ? frame_ + 1 : frame_; // the thesis counts a time-out so
        return {.outcome = ending_->outcome,
                .metrics = {ending_ == &reachedGoal ? 1.0 : 0.0, frames, frames * stepSeconds_,
                            unlessNever(closest_), unlessNever(distance_), pathLength_,
                            unlessNever(closestOnGround_), position_.x(), position_.y(), position_.z()},
                .hash = hash_,
                .tracks = {track_}};
    }

private:
    /// Reads the ball's position, and finds the nearest goal.
    void locate() {
        position_ = toVector(physics_.position());
        distance_ = never;
        goal_ = position_; // a level may have none
        for (const Zone& goal : course_.layout.goals) {
            if (const double away = (toVector(goal.position) - position_).norm(); away < distance_) {
                distance_ = away;
                goal_ = toVector(goal.position);
            }
        }
        closest_ = std::min(closest_, distance_);
        track_.follow(frame_, physics_.position());
    }

    void measure() {
        const Vec3 positionBefore = position_;
        const double distanceBefore = distance_;
        pathLength_ += (toVector(physics_.position()) - positionBefore).norm();
        machinery_.meet(physics_, radius_); // a teleporter's leap is no part of the path
        locate();
        if (physics_.onGround()) {
            closestOnGround_ = std::min({closestOnGround_, distanceBefore, distance_});
            lastOnGround_ = frame_;
        }
        hash_ = physics_.hashState(hash_);
    }

    const Ending* judge() const {
        if (machinery_.coins() >= requiredCoins_ &&
            std::ranges::any_of(course_.layout.goals,
                                [&](const Zone& goal) { return goal.holds(position_, radius_); })) {
            return &reachedGoal;
        }
        if (position_.z() <= course_.layout.fallOutZ) {
            return &fellOut;
        }
        return frame_ >= maxFrames_ ? &timedOut : nullptr;
    }

    void recordControl(const Vec2& stick) {
        constexpr LayerStyle controlLayer{"Control", "What the agent asks for: for a blend, the weighted sum",
                                          3, true};
        constexpr LayerStyle tiltLayer{"Tilt", "The tilt that the ball feels, which lags behind the control",
                                       4};
        constexpr double metresPerUnit = 3;
        const Point ball = toPoint(position_);
        recording_->draw(controlLayer, Figure::Arrow, ball, beside(position_, metresPerUnit * stick));
        recording_->draw(tiltLayer, Figure::Arrow, ball,
                         beside(position_, metresPerUnit * gravity_.asStick()));
        recording_->log({"Control", "x", "", 3}, stick.x());
        recording_->log({"Control", "y", "", 4}, stick.y());
    }

    void recordState() {
        constexpr LayerStyle velocityLayer{"Velocity", "Where the ball would be in half a second", 5};
        constexpr double longFlight = 0.25; // s; anything shorter is a hop
        const Vec3 velocity = toVector(physics_.velocity());
        recording_->lastFrame = frame_;
        recording_->motions.front().poses.push_back(physics_.pose());
        recording_->draw(velocityLayer, Figure::Arrow, toPoint(position_), toPoint(position_ + velocity / 2));
        recording_->log({"Speed", "speed", "m/s", 5}, velocity.norm());
        if (distance_ < never) {
            recording_->log({"To goal", "distance", "m", 0}, distance_);
        }
        machinery_.record();

        const bool flying = (frame_ - lastOnGround_) * stepSeconds_ > longFlight;
        if (flying != wasFlying_) {
            recording_->events.push_back({lastOnGround_, flying ? "Leaves the ground" : "Lands"});
            wasFlying_ = flying;
        }
        if (ending_ != nullptr) {
            recording_->note(ending_->event);
        }
    }

    const Course& course_;
    Recording* recording_;
    Machinery machinery_;
    std::unique_ptr<Agent> agent_;
    BallPhysics physics_;
    TiltedGravity gravity_;
    RandomStream noise_;
    double noiseDeviation_;
    double stepSeconds_;
    int maxFrames_;
    double radius_;
    std::int64_t requiredCoins_;

    int frame_ = 0;
    const Ending* ending_ = nullptr;
    Vec3 position_ = Vec3::Zero();
    Vec3 goal_ = Vec3::Zero();
    Vec2 control_ = Vec2::Zero();

    double distance_ = never;
    double closest_ = never;
    double closestOnGround_ = never;
    double pathLength_ = 0;
    int lastOnGround_ = 0;
    bool wasFlying_ = false;
    std::uint64_t hash_ = 0;
    Track track_{.name = "ball"};
};

} // namespace

std::vector<Outcome> runOutcomes() {
    return {{reachedGoal.outcome, true}, {fellOut.outcome}, {timedOut.outcome}};
}

std::vector<Column> runMetrics() {
    return {
        {.name = "completed",
         .type = ValueType::Integer,
         .help = "1 if the ball reached a goal, else 0",
         .better = Better::Higher,
         .rate = true,
         .headline = true},
        {.name = "frames",
         .type = ValueType::Integer,
         .help = "Frames until the run ended; a time-out counts one more than max_frames",
         .better = Better::Lower,
         .onlyOnSuccess = true,
         .headline = true},
        {.name = "seconds",
         .unit = "s",
         .help = "frames times step_seconds",
         .better = Better::Lower,
         .onlyOnSuccess = true},
        {.name = "closest",
         .unit = "m",
         .help = "Least distance from the ball to a goal's centre",
         .better = Better::Lower,
         .headline = true},
        {.name = "final_distance",
         .unit = "m",
         .help = "Distance to the nearest goal's centre at the end",
         .better = Better::Lower,
         .headline = true},
        {.name = "path_length",
         .unit = "m",
         .help = "Distance that the ball travelled",
         .better = Better::Lower,
         .onlyOnSuccess = true,
         .headline = true},
        {.name = "closest_on_ground",
         .unit = "m",
         .help = "Like closest, but only while the ball is on the ground; empty if it never is",
         .better = Better::Lower},
        {.name = "end_x", .unit = "m", .help = "Where the run ended, along x"},
        {.name = "end_y", .unit = "m", .help = "Where the run ended, along y"},
        {.name = "end_z", .unit = "m", .help = "Where the run ended, in height"},
    };
}

std::unique_ptr<Run> startRun(const Course& course, const RunSpec& spec, Recording* recording) {
    return std::make_unique<RollingRun>(course, spec, recording);
}

} // namespace tiltlab::rolling
