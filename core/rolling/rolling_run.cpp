#include "core/rolling/rolling_run.h"

#include "core/rolling/cast.h"
#include "core/rolling/parameters.h"
#include "core/rolling/run_measures.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace tiltlab::rolling {
namespace {

struct Ending {
    std::string_view outcome;
    std::string event;
    bool givenUp = false;
};

constexpr double never = std::numeric_limits<double>::infinity();

Value unlessNever(double distance) {
    return distance < never ? Value(distance) : Value();
}

class RollingRun : public Run {
public:
    RollingRun(const Course& course, const RunSpec& spec, Recording* recording)
        : course_(course),
          recording_(recording),
          cast_(course, spec, recording),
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
        const Vec3 before = ball().position;
        std::optional<Control> control;
        if (outside.size() >= 2) {
            control = {{outside[0], outside[1]}, outside.size() > 2 ? outside[2] : 0};
        }
        try {
            const Vec2 stick = cast_.step(control);
            if (recording_ != nullptr) {
                recordControl(before, stick / std::max(1.0, stick.norm()));
            }
        } catch (const GivingUp& end) {
            ending_ = {end.outcome, end.what(), true};
            if (recording_ != nullptr) {
                recording_->note(capitalised(end.what()));
            }
            return false;
        }
        ++frame_;
        measure();
        ending_ = judge();
        if (recording_ != nullptr) {
            recordState();
        }
        return !ending_;
    }

    RunResult result() const override {
        const Ending ending = ending_.value_or(Ending());
        const double frames =
            ending.outcome == outcome::timeout ? frame_ + 1 : frame_; // as the thesis counts
        const Vec3& position = ball().position;
        RunResult result{
            .outcome = std::string(ending.outcome),
            .metrics = {ending.outcome == outcome::goal || ending.outcome == outcome::patrolled ? 1.0 : 0.0,
                        frames, frames * stepSeconds_, unlessNever(closest_), unlessNever(distance_),
                        pathLength_, unlessNever(closestOnGround_), position.x(), position.y(), position.z()},
            .hash = hash_,
            .tracks = cast_.tracks(),
            .remark = ending.givenUp ? ending.event : ""};
        const auto add = [&](const std::vector<Value>& more) {
            std::ranges::copy(more, std::back_inserter(result.metrics));
        };
        if (!course_.layout.otherBalls.empty()) {
            add({static_cast<double>(cast_.collisions())});
        }
        add(cast_.rounds() ? cast_.rounds()->metrics() : std::vector<Value>());
        add(cast_.obstacles() ? cast_.obstacles()->metrics() : std::vector<Value>());
        add(cast_.agent().metrics());
        return result;
    }

private:
    const BallState& ball() const { return cast_.arena().ball(); }

    void locate() {
        const std::optional<Vec3> goal = cast_.goalOf(0); // a level may have none
        distance_ = goal ? (*goal - ball().position).norm() : never;
        closest_ = std::min(closest_, distance_);
    }

    void measure() {
        const double distanceBefore = distance_;
        pathLength_ += cast_.arena().lastStride();
        locate();
        if (ball().onGround) {
            closestOnGround_ = std::min({closestOnGround_, distanceBefore, distance_});
            lastOnGround_ = frame_;
        }
        hash_ = cast_.hashState(hash_);
    }

    std::optional<Ending> judge() const {
        const auto holds = [&](const Zone& goal) { return goal.holds(ball().position, radius_); };
        if (cast_.arena().machinery().coins() >= requiredCoins_ &&
            (std::ranges::any_of(course_.layout.goals, holds) || cast_.caughtOne())) {
            return Ending{outcome::goal, "Reaches the goal"};
        }
        if (ball().position.z() <= course_.layout.fallOutZ) {
            return Ending{outcome::fallOut, "Falls out"};
        }
        if (cast_.obstacles() && cast_.obstacles()->guardIsDown()) {
            return Ending{outcome::defeated, "Is defeated"};
        }
        if (frame_ >= maxFrames_) {
            return cast_.rounds() && cast_.rounds()->allVisited()
                       ? Ending{outcome::patrolled, "Ends its patrol"}
                       : Ending{outcome::timeout, "Runs out of time"};
        }
        return std::nullopt;
    }

    void recordControl(const Vec3& position, const Vec2& stick) {
        constexpr LayerStyle controlLayer{"Control", "What the agent asks for: for a blend, the weighted sum",
                                          3, true};
        constexpr LayerStyle tiltLayer{"Tilt", "The tilt that the ball feels, which lags behind the control",
                                       4};
        constexpr double metresPerUnit = 3;
        recording_->draw(controlLayer, Figure::Arrow, toPoint(position),
                         beside(position, metresPerUnit * stick));
        recording_->draw(tiltLayer, Figure::Arrow, toPoint(position),
                         beside(position, metresPerUnit * ball().tilt));
        recording_->log({"Control", "x", "", 3}, stick.x());
        recording_->log({"Control", "y", "", 4}, stick.y());
    }

    void recordState() {
        constexpr LayerStyle velocityLayer{"Velocity", "Where the ball would be in half a second", 5};
        constexpr double longFlight = 0.25; // s; anything shorter is a hop
        const Vec3& position = ball().position;
        recording_->lastFrame = frame_;
        cast_.recordPoses();
        recording_->draw(velocityLayer, Figure::Arrow, toPoint(position),
                         toPoint(position + ball().velocity / 2));
        recording_->log({"Speed", "speed", "m/s", 5}, ball().velocity.norm());
        if (distance_ < never) {
            recording_->log({"To goal", "distance", "m", 0}, distance_);
        }

        const bool flying = (frame_ - lastOnGround_) * stepSeconds_ > longFlight;
        if (flying != wasFlying_) {
            recording_->events.push_back({lastOnGround_, flying ? "Leaves the ground" : "Lands"});
            wasFlying_ = flying;
        }
        if (ending_) {
            recording_->note(ending_->event);
        }
    }

    const Course& course_;
    Recording* recording_;
    Cast cast_;
    double stepSeconds_;
    int maxFrames_;
    double radius_;
    std::int64_t requiredCoins_;

    int frame_ = 0;
    std::optional<Ending> ending_;
    double distance_ = never;
    double closest_ = never;
    double closestOnGround_ = never;
    double pathLength_ = 0;
    int lastOnGround_ = 0;
    bool wasFlying_ = false;
    std::uint64_t hash_ = 0;
};

} // namespace

std::unique_ptr<Run> startRun(const Course& course, const RunSpec& spec, Recording* recording) {
    return std::make_unique<RollingRun>(course, spec, recording);
}

} // namespace tiltlab::rolling
