#include "core/rolling/rolling_run.h"

#include "core/base/random.h"
#include "core/rolling/agents/agent.h"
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
        bodies.push_back({&course.solids[bodies.size()],
                          {body.friction.value_or(stageFriction.number(settings)),
                           body.restitution.value_or(stageRestitution.number(settings))}});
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

bool isInside(const Goal& goal, const Vec3& position) {
    const Vec3 offset = position - toVector(goal.position);
    if (goal.height) {
        return offset.head<2>().norm() <= goal.radius && std::abs(offset.z()) <= *goal.height / 2;
    }
    return offset.norm() <= goal.radius;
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
          recording_(recording),
          agent_(makeAgent(spec)),
          physics_(makePhysics(course, spec)),
          gravity_(spec.settings),
          noise_(spec.seed, "control_noise"),
          noiseDeviation_(parameter::controlNoise.number(spec.settings)),
          stepSeconds_(parameter::stepSeconds.number(spec.settings)),
          maxFrames_(parameter::maxFrames.integer(spec.settings)) {
        locate();
        if (recording_ != nullptr) {
            const auto radius = static_cast<float>(parameter::ballRadius.number(spec.settings));
            *recording_ = {.scene = course.scene, .frameSeconds = stepSeconds_};
            recording_->motions.push_back(
                {{.name = track_.name, .purpose = Purpose::Actor, .radius = radius}});
            recordState();
        }
    }

    bool step(std::span<const double> outside) override {
        control_ = outside.size() == 2 ? Vec2(outside[0], outside[1])
                                       : agent_->control({position_, toVector(physics_.velocity()), control_,
                                                          goal_, course_.ground, recording_});
        Vec2 stick = control_;
        if (noiseDeviation_ > 0) {
            stick.x() += noiseDeviation_ * noise_.normal();
            stick.y() += noiseDeviation_ * noise_.normal();
        }
        gravity_.follow(stick);
        if (recording_ != nullptr) {
            recordControl(stick / std::max(1.0, stick.norm()));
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
                .metrics = {ending_ == &reachedGoal ? 1.0 : 0.0, frames, frames * stepSeconds_, closest_,
                            distance_, pathLength_,
                            closestOnGround_ < never ? Value(closestOnGround_) : Value(), position_.x(),
                            position_.y(), position_.z()},
                .hash = hash_,
                .tracks = {track_}};
    }

private:
    /// Reads the ball's position, and finds the nearest goal.
    void locate() {
        position_ = toVector(physics_.position());
        distance_ = never;
        for (const Goal& goal : course_.layout.goals) {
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
        locate();
        pathLength_ += (position_ - positionBefore).norm();
        if (physics_.onGround()) {
            closestOnGround_ = std::min({closestOnGround_, distanceBefore, distance_});
            lastOnGround_ = frame_;
        }
        hash_ = physics_.hashState(hash_);
    }

    const Ending* judge() const {
        if (std::ranges::any_of(course_.layout.goals,
                                [&](const Goal& goal) { return isInside(goal, position_); })) {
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
        recording_->log({"To goal", "distance", "m", 0}, distance_);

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
    std::unique_ptr<Agent> agent_;
    BallPhysics physics_;
    TiltedGravity gravity_;
    RandomStream noise_;
    double noiseDeviation_;
    double stepSeconds_;
    int maxFrames_;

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
