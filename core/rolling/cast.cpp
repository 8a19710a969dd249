#include "core/rolling/cast.h"

#include "core/base/hash.h"
#include "core/rolling/parameters.h"

#include <algorithm>
#include <utility>

namespace tiltlab::rolling {
namespace {

constexpr double cellInRadii = 6;

Point jittered(Point start, const Settings& settings, std::uint64_t seed) {
    RandomStream random(seed, "start_jitter");
    Vec2 offset = Vec2::Ones();
    while (offset.squaredNorm() > 1) { // rejection needs no sine, whose last bit differs between libraries
        offset.x() = random.uniform(-1, 1);
        offset.y() = random.uniform(-1, 1);
    }
    return beside(toVector(start), parameter::startJitter.number(settings) * offset);
}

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

} // namespace

Cast::Cast(const Course& course, const RunSpec& spec, Recording* recording)
    : course_(course),
      recording_(begun(recording, course, spec.settings)),
      arena_(course, spec.settings, jittered(course.layout.start, spec.settings, spec.seed), recording),
      crowd_(cellInRadii * parameter::ballRadius.number(spec.settings)) {
    members_.push_back({.agent = agentKind(spec.agent).make({spec.settings, course, spec.seed, spec.file}),
                        .radius = parameter::ballRadius.number(spec.settings),
                        .noise = {spec.seed, "control_noise"},
                        .noiseDeviation = parameter::controlNoise.number(spec.settings),
                        .track = Track{.name = "ball"}});
    for (const OtherBalls& group : course.layout.otherBalls) {
        addOthers(group, spec);
    }
    if (course.layout.isPatrol()) {
        rounds_.emplace(course, spec, *this, recording);
    }
    if (!course.layout.obstacles.empty()) {
        obstacles_.emplace(course, spec.settings, *this, recording);
    }
    afterStep();
}

void Cast::addOthers(const OtherBalls& group, const RunSpec& spec) {
    Settings settings = withDefaults(group.settings, group.file.get(), course_.layout);
    for (const Parameter& shared : parameter::ofTheWholeRun()) {
        settings[shared.name] = shared.in(spec.settings);
    }

    firsts_.push_back(members_.size());
    for (const Point start : group.starts) {
        const std::uint64_t seed = hashText(std::to_string(members_.size()), spec.seed);
        arena_.addBall(settings, jittered(start, settings, seed));
        if (group.isGoal) {
            quarry_.push_back(members_.size());
        }
        members_.push_back({&group,
                            agentKind(group.agent).make({settings, course_, seed, group.file}),
                            group.radius,
                            {seed, "control_noise"},
                            parameter::controlNoise.number(settings)});
        if (group.starts.size() == 1 && !group.waits) {
            members_.back().track = Track{.name = group.name};
        }
        if (recording_ != nullptr) {
            members_.back().motion = recording_->motions.size();
            recording_->motions.push_back({shapeOf(group, {})});
        }
        if (group.waits) {
            dismiss(members_.size() - 1);
        }
    }
}

double Cast::gapTo(std::size_t ball) const {
    return (arena_.ball(ball).position - arena_.ball().position).norm() - members_[ball].radius -
           members_.front().radius;
}

void Cast::summon(std::size_t ball) {
    members_[ball].present = true;
    arena_.setPresent(ball, true);
    if (recording_ != nullptr) {
        Motion& motion = recording_->motions[members_[ball].motion];
        motion = {shapeOf(*members_[ball].group, {}), frame_};
    }
}

void Cast::dismiss(std::size_t ball) {
    members_[ball].present = false;
    arena_.setPresent(ball, false);
    std::erase(quarry_, ball);
    if (recording_ != nullptr) {
        Motion& motion = recording_->motions[members_[ball].motion];
        motion.shape.lastFrame = frame_ - 1;
        motion.poses.push_back(arena_.physics().pose(ball));
    }
}

void Cast::note(std::string text) const {
    if (recording_ != nullptr) {
        recording_->events.push_back({frame_, std::move(text)});
    }
}

std::optional<Vec3> Cast::goalOf(std::size_t ball) const {
    if (members_[ball].aim) {
        return members_[ball].aim;
    }
    if (ball == 0 && rounds_ && rounds_->due() != nullptr) {
        return toVector(rounds_->due()->zone.position);
    }
    if (course_.layout.goals.size() == 1 && quarry_.empty()) {
        return toVector(course_.layout.goals.front().position);
    }
    const Vec3& position = arena_.ball(ball).position;
    std::optional<Vec3> nearest;
    const auto offer = [&](const Vec3& goal) {
        if (!nearest || (goal - position).norm() < (*nearest - position).norm()) {
            nearest = goal;
        }
    };
    std::ranges::for_each(course_.layout.goals, [&](const Zone& goal) { offer(toVector(goal.position)); });
    for (const std::size_t other : ball == 0 ? std::span(quarry_) : std::span<const std::size_t>()) {
        offer(arena_.ball(other).position);
    }
    return nearest;
}

bool Cast::caughtOne() const {
    return std::ranges::any_of(quarry_, [this](std::size_t other) {
        return gapTo(other) <= 0.05 * (members_[other].radius + members_.front().radius);
    });
}

void Cast::gatherCrowd() {
    std::vector<Neighbour> balls;
    balls.reserve(members_.size());
    for (std::size_t ball = 0; ball < members_.size(); ++ball) {
        if (const Member& member = members_[ball]; member.present) {
            balls.push_back({ball, ball == 0 ? std::string_view(ownBallName) : member.group->name,
                             arena_.ball(ball).position, arena_.ball(ball).velocity, member.radius});
        }
    }
    crowd_.gather(std::move(balls));
}

Control Cast::ask(std::size_t ball) {
    Member& member = members_[ball];
    if (!member.agent) {
        return {};
    }
    const BallState& state = arena_.ball(ball);
    try {
        return member.agent->control({state,
                                      frame_,
                                      member.stick,
                                      goalOf(ball).value_or(state.position),
                                      {course_.ground, arena_.physics(), arena_.machinery()},
                                      crowd_,
                                      ball,
                                      ball == 0 ? recording_ : nullptr,
                                      ball == 0 && rounds_ ? &*rounds_ : nullptr,
                                      ball == 0 && obstacles_ ? &*obstacles_ : nullptr});
    } catch (const GivingUp& end) {
        if (ball == 0 || std::string_view(end.outcome) == GivingUp::error) {
            throw;
        }
        member.agent.reset();
        return {};
    }
}

Vec2 Cast::steer(std::size_t ball, Control control) {
    Member& member = members_[ball];
    member.stick = control.stick;
    if (member.noiseDeviation > 0) {
        control.stick.x() += member.noiseDeviation * member.noise.normal();
        control.stick.y() += member.noiseDeviation * member.noise.normal();
    }
    arena_.steer(ball, control);
    if (ball == 0 && control.deed && obstacles_) {
        obstacles_->attempt(*control.deed, *this);
    }
    return control.stick;
}

Vec2 Cast::step(const std::optional<Control>& outside) {
    if (members_.size() > 1) {
        gatherCrowd();
    }
    Vec2 stick = steer(0, outside ? *outside : ask(0));
    for (std::size_t ball = 1; ball < members_.size(); ++ball) {
        if (members_[ball].present) {
            steer(ball, ask(ball));
        }
    }
    arena_.step();
    ++frame_;
    afterStep();
    return stick;
}

void Cast::afterStep() {
    for (std::size_t ball = 0; ball < members_.size(); ++ball) {
        Member& member = members_[ball];
        if (member.present && member.track) {
            member.track->follow(frame_, arena_.physics().position(ball));
        }
        if (!member.present || ball == 0) {
            continue;
        }
        const bool touches = gapTo(ball) <= (member.touching ? 0.5 : 0.05) * member.radius;
        if (!std::exchange(member.touching, touches) && touches && !member.group->isGoal) {
            ++collisions_;
            note("Collides: " + member.group->name);
        }
        if (arena_.ball(ball).position.z() <= course_.layout.fallOutZ) {
            dismiss(ball);
        }
    }
    if (rounds_) {
        rounds_->advance(*this);
    }
    if (obstacles_) {
        obstacles_->advance(*this);
    }
}

std::vector<Track> Cast::tracks() const {
    std::vector<Track> tracks;
    for (const Member& member : members_) {
        if (member.track) {
            tracks.push_back(*member.track);
        }
    }
    return tracks;
}

std::uint64_t Cast::hashState(std::uint64_t earlier) const {
    for (std::size_t ball = 0; ball < members_.size(); ++ball) {
        earlier = arena_.physics().hashState(earlier, ball);
    }
    return earlier;
}

void Cast::recordPoses() const {
    const bool room = members_.size() * static_cast<std::size_t>(frame_) < mostPoses;
    for (std::size_t ball = 0; ball < members_.size(); ++ball) {
        if (std::vector<Pose>& poses = recording_->motions[members_[ball].motion].poses;
            members_[ball].present && (room || ball == 0 || poses.empty())) {
            poses.push_back(arena_.physics().pose(ball));
        }
    }
    if (obstacles_) {
        obstacles_->record();
    }
    arena_.machinery().record();
}

} // namespace tiltlab::rolling
