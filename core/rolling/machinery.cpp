#include "core/rolling/machinery.h"

#include "core/rolling/parameters.h"
#include "core/rolling/patrol/rounds.h"
#include "core/rolling/physics/ball_physics.h"

#include <algorithm>
#include <utility>

namespace tiltlab::rolling {
namespace {

/// Calls `visit` with each waypoint that can be reached from `first`, once.
template <class Visit>
void forEachReachable(const std::vector<Waypoint>& waypoints, int first, Visit visit) {
    std::vector<bool> seen(waypoints.size());
    for (int at = first; at >= 0 && !seen[at]; at = waypoints[at].next) {
        seen[at] = true;
        visit(at);
    }
}

const Launcher* launcherAt(const std::vector<Launcher>& launchers, const Vec3& ball, double margin) {
    const auto found = std::ranges::find_if(
        launchers, [&](const Launcher& launcher) { return launcher.zone.holds(ball, margin); });
    return found == launchers.end() ? nullptr : &*found;
}

} // namespace

Machinery::Machinery(const StageLayout& layout, Recording* recording)
    : layout_(layout),
      recording_(recording),
      collected_(layout.coins.size()),
      firstMotion_(recording != nullptr ? recording->motions.size() : 0) {
    for (const Body& body : layout.bodies) {
        if (body.moves()) {
            movers_.push_back(cursors_.size());
        }
        if (body.moves() && recording != nullptr) {
            recording->motions.push_back({shapeOf(body)});
        }
        cursors_.push_back({{{body.slide}, {body.turn}}});
    }
    std::ranges::transform(layout.waypoints, std::back_inserter(enabled_), &Waypoint::enabled);
    std::ranges::transform(layout.switches, std::back_inserter(switches_),
                           [](const Switch& toggle) { return SwitchState{toggle.on}; });
}

Machinery Machinery::copy() const {
    Machinery quiet = *this;
    quiet.recording_ = nullptr;
    return quiet;
}

double Machinery::shareOf(const Cursor& cursor) const {
    const Waypoint& from = layout_.waypoints[cursor.waypoint];
    const double share = cursor.clock / from.seconds;
    return from.smooth ? share * share * (3 - 2 * share) : share;
}

Eigen::Isometry3d Machinery::poseOf(std::size_t body) const {
    return poseAt(cursors_[body][0], cursors_[body][1]);
}

Eigen::Isometry3d Machinery::poseAfter(std::size_t body, double seconds) const {
    auto [slide, turn] = cursors_[body];
    advance(slide, seconds);
    advance(turn, seconds);
    return poseAt(slide, turn);
}

Eigen::Isometry3d Machinery::poseAt(const Cursor& slide, const Cursor& turn) const {
    Eigen::Isometry3d pose = Eigen::Isometry3d::Identity();
    if (turn.waypoint >= 0) {
        const Waypoint& from = layout_.waypoints[turn.waypoint];
        pose = from.rotation.slerp(shareOf(turn), layout_.waypoints[from.next].rotation).normalized();
    }
    if (slide.waypoint >= 0) {
        const Waypoint& from = layout_.waypoints[slide.waypoint];
        pose.translation() =
            from.position + shareOf(slide) * (layout_.waypoints[from.next].position - from.position);
    }
    return pose;
}

void Machinery::advance(Cursor& cursor, double seconds) const {
    while (cursor.waypoint >= 0 && enabled_[cursor.waypoint]) {
        const Waypoint& from = layout_.waypoints[cursor.waypoint];
        if (cursor.clock + seconds < from.seconds) {
            cursor.clock += seconds;
            return;
        }
        seconds -= from.seconds - cursor.clock;
        cursor = {from.next};
    }
}

void Machinery::advance(double seconds) {
    for (const std::size_t body : movers_) {
        std::ranges::for_each(cursors_[body], [&](Cursor& cursor) { advance(cursor, seconds); });
    }
    for (std::size_t i = 0; i < switches_.size(); ++i) {
        const double before = std::exchange(switches_[i].timer, std::max(switches_[i].timer - seconds, 0.0));
        if (before > 0 && before <= seconds) {
            setSwitch(i, layout_.switches[i].on);
            note("A switch springs back");
        }
    }
}

void Machinery::setSwitch(std::size_t index, bool on) {
    switches_[index].on = on;
    for (const int first : layout_.switches[index].waypoints) {
        forEachReachable(layout_.waypoints, first, [&](int waypoint) { enabled_[waypoint] = on; });
    }
}

void Machinery::meetSwitches(const Vec3& ball, double radius) {
    for (std::size_t i = 0; i < switches_.size(); ++i) {
        const Switch& toggle = layout_.switches[i];
        SwitchState& state = switches_[i];
        if (state.timer <= 0 && !state.entered && toggle.zone.holds(ball, radius)) {
            state.entered = toggle.seconds <= 0; // one with a timer fires again as soon as that is up
            state.timer = toggle.seconds;
            setSwitch(i, !state.on);
            note(state.on ? "Turns a switch on" : "Turns a switch off");
        }
        state.entered = state.entered && toggle.zone.holds(ball, -radius);
    }
}

void Machinery::meetCoins(const Vec3& ball, double radius) {
    const double reach = radius + Coin::radius;
    for (std::size_t i = 0; i < collected_.size(); ++i) {
        if ((toVector(layout_.coins[i].position) - ball).squaredNorm() < reach * reach && !collected_[i]) {
            collected_[i] = true;
            coins_ += layout_.coins[i].value;
            note("Collects a coin");
            if (recording_ != nullptr) {
                recording_->scene[recording_->scene.size() - collected_.size() + i].lastFrame =
                    recording_->lastFrame;
            }
        }
    }
}

void Machinery::meet(BallPhysics& physics, double radius, std::size_t ball) {
    const Vec3 position = toVector(physics.position(ball));
    if (ball == 0) {
        meetSwitches(position, radius);
        meetCoins(position, radius);
    }
    taken_.resize(std::max(taken_.size(), ball + 1));
    Taken& taken = taken_[ball];

    const Launcher* pad = launcherAt(layout_.jumpPads, position, radius);
    if (pad != nullptr && !taken.jumpPad) {
        physics.setVelocity(toPoint(pad->target), ball);
        if (ball == 0) {
            note("Takes a jump pad");
        }
    }
    taken.jumpPad = pad != nullptr;

    taken.teleporter = taken.teleporter && launcherAt(layout_.teleporters, position, 0) != nullptr;
    const Launcher* teleporter =
        taken.teleporter ? nullptr : launcherAt(layout_.teleporters, position, radius);
    if (teleporter != nullptr) {
        physics.setPosition(toPoint(teleporter->target + position - toVector(teleporter->zone.position)),
                            ball);
        taken.teleporter = true;
        if (ball == 0) {
            note("Is teleported");
        }
    }
}

void Machinery::note(const char* event) const {
    if (recording_ != nullptr) {
        recording_->events.push_back({recording_->lastFrame + 1, event}); // the frame that is being made
    }
}

void Machinery::record() const {
    if (movers_.size() * static_cast<std::size_t>(recording_->lastFrame) >= mostPoses) {
        return;
    }
    for (std::size_t motion = firstMotion_; const std::size_t body : movers_) {
        recording_->motions[motion++].poses.push_back(toPose(poseOf(body)));
    }
}

double roundSeconds(const StageLayout& layout, const Body& body) {
    constexpr double longest = 120;
    double seconds = 0;
    for (const int first : {body.slide, body.turn}) {
        double round = 0;
        forEachReachable(layout.waypoints, first,
                         [&](int waypoint) { round += layout.waypoints[waypoint].seconds; });
        seconds = std::clamp(round, seconds, longest);
    }
    return seconds;
}

bool works(const StageLayout& layout, const Switch& toggle, const Body& body) {
    bool found = false;
    for (const int first : toggle.waypoints) {
        forEachReachable(layout.waypoints, first, [&](int waypoint) {
            found = found || waypoint == body.slide || waypoint == body.turn;
        });
    }
    return found;
}

Recording previewOf(const StageLayout& layout) {
    const auto radius = static_cast<float>(parameter::ballRadius.number(layout.defaults));
    Recording recording{
        .scene = sceneOf(layout, false),
        .motions = {{{.name = "ball", .purpose = Purpose::Actor, .radius = radius}, 0, {{layout.start}}}}};
    double seconds = 0;
    for (const Body& body : layout.bodies) {
        seconds = std::max(seconds, roundSeconds(layout, body));
    }
    drawSignposts(layout, recording);
    Machinery machinery(layout, &recording);
    for (const OtherBalls& group : layout.otherBalls) { // in a run's order, since a drive stands in for this
        for (const Point start : group.starts) {
            recording.motions.push_back({shapeOf(group, {}), 0, {{start}}});
        }
    }
    for (const Obstacle& obstacle : layout.obstacles) {
        if (obstacle.type.size) {
            recording.motions.push_back({shapeOf(obstacle.body), 0, {toPose(obstacle.pose)}});
        }
    }
    drawRanges(layout, 0, recording);
    machinery.startAll();
    machinery.record();
    for (; recording.lastFrame < std::lround(seconds / recording.frameSeconds); ++recording.lastFrame) {
        machinery.advance(recording.frameSeconds);
        machinery.record();
    }
    return recording;
}

} // namespace tiltlab::rolling
