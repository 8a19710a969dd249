#include "core/rolling/simulation/stage_state.h"

#include <algorithm>
#include <utility>

namespace tiltlab::rolling {
namespace {

/// Calls `visit` with each keyframe that can be reached from `first`, once.
template <class Visit>
void forEachReachable(const std::vector<PathKeyframe>& keyframes, int first, Visit visit) {
    std::vector<bool> seen(keyframes.size());
    for (int at = first; at >= 0 && !seen[at]; at = keyframes[at].next) {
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

StageState::StageState(const StageLayout& layout)
    : layout_(&layout), collected_(layout.coins.size() + layout.sizeItems.size()) {
    for (const Body& body : layout.bodies) {
        if (body.moves()) {
            movers_.push_back(cursors_.size());
        }

        cursors_.push_back({{{body.slide}, {body.turn}}});
    }
    std::ranges::transform(layout.keyframes, std::back_inserter(enabled_), &PathKeyframe::enabled);
    std::ranges::transform(layout.switches, std::back_inserter(switches_),
                           [](const Switch& toggle) { return SwitchState{toggle.on}; });
    idle_.resize(cursors_.size());
    wakeMovers();
}

bool StageState::isUnderWay(std::size_t body) const {
    return std::ranges::any_of(cursors_[body], [this](const Cursor& cursor) {
        return cursor.keyframe >= 0 && enabled_[cursor.keyframe];
    });
}

void StageState::wakeMovers() {
    awake_ = movers_;
    std::ranges::fill(idle_, 0);
}

void StageState::startAll() {
    enabled_.assign(enabled_.size(), true);
    wakeMovers();
}

double StageState::fractionOf(const Cursor& cursor) const {
    const PathKeyframe& from = layout_->keyframes[cursor.keyframe];
    const double fraction = cursor.clock / from.seconds;
    return from.smooth ? fraction * fraction * (3 - 2 * fraction) : fraction;
}

Eigen::Isometry3d StageState::poseOf(std::size_t body) const {
    return poseAt(cursors_[body][0], cursors_[body][1]);
}

Eigen::Isometry3d StageState::poseAfter(std::size_t body, double seconds) const {
    auto [slide, turn] = cursors_[body];
    advance(slide, seconds);
    advance(turn, seconds);
    return poseAt(slide, turn);
}

Eigen::Isometry3d StageState::poseAt(const Cursor& slide, const Cursor& turn) const {
    Eigen::Isometry3d pose = Eigen::Isometry3d::Identity();
    if (turn.keyframe >= 0) {
        const PathKeyframe& from = layout_->keyframes[turn.keyframe];
        pose = from.rotation.slerp(fractionOf(turn), layout_->keyframes[from.next].rotation).normalized();
    }
    pose.translation() = placeAt(slide);
    return pose;
}

Vec3 StageState::placeAt(const Cursor& slide) const {
    if (slide.keyframe < 0) {
        return Vec3::Zero();
    }
    const PathKeyframe& from = layout_->keyframes[slide.keyframe];
    return from.position + fractionOf(slide) * (layout_->keyframes[from.next].position - from.position);
}

Pose StageState::physicalPoseOf(std::size_t body) const {
    const auto& [slide, turn] = cursors_[body];
    const auto isUpright = [this](int keyframe) {
        return layout_->keyframes[keyframe].rotation.coeffs() == Eigen::Vector4d::UnitW();
    };
    // Most bodies only slide, and a turn costs ten times as much.
    const bool turns = turn.keyframe >= 0 &&
                       !(isUpright(turn.keyframe) && isUpright(layout_->keyframes[turn.keyframe].next));
    return turns ? toPose(poseAt(slide, turn)) : Pose{toPoint(placeAt(slide))};
}

void StageState::advance(Cursor& cursor, double seconds) const {
    while (cursor.keyframe >= 0 && enabled_[cursor.keyframe]) {
        const PathKeyframe& from = layout_->keyframes[cursor.keyframe];
        if (cursor.clock + seconds < from.seconds) {
            cursor.clock += seconds;
            return;
        }
        seconds -= from.seconds - cursor.clock;
        cursor = {from.next};
    }
}

void StageState::advance(double seconds, Observer& observer) {
    // A body that has arrived stays awake for one more step, in which its velocity becomes 0.
    std::erase_if(awake_, [this](std::size_t body) {
        idle_[body] = isUnderWay(body) ? 0 : idle_[body] + 1;
        return idle_[body] > 1;
    });
    if (layout_->simulationVersion < since::exactTimers) {
        return advanceAll(seconds, 0, observer);
    }
    constexpr double roundingError = 1e-9; // s, of a timer from which many frames were taken
    while (seconds > 0) {
        double part = seconds;
        for (const std::size_t toggle : timed_) {
            part = std::min(part, switches_[toggle].timer);
        }
        advanceAll(part, roundingError, observer);
        seconds -= part;
    }
}

/// A timer that is left with at most `slack` is up.
void StageState::advanceAll(double seconds, double slack, Observer& observer) {
    for (const std::size_t body : awake_) {
        std::ranges::for_each(cursors_[body], [&](Cursor& cursor) { advance(cursor, seconds); });
    }
    for (const std::size_t i : timed_) {
        double& timer = switches_[i].timer;
        timer = timer <= seconds + slack ? 0 : timer - seconds;
        if (timer == 0) {
            setSwitch(i, layout_->switches[i].on);
            observer.happened("A switch springs back");
        }
    }
    std::erase_if(timed_, [this](std::size_t i) { return switches_[i].timer == 0; });
}

void StageState::setSwitch(std::size_t index, bool on) {
    switches_[index].on = on;
    for (const int first : layout_->switches[index].keyframes) {
        forEachReachable(layout_->keyframes, first, [&](int keyframe) { enabled_[keyframe] = on; });
    }
    wakeMovers();
}

void StageState::findNearSwitches(const Vec2& ball) {
    constexpr double stray = 1; // m
    if (switches_.empty() || (ball - lookedFrom_).squaredNorm() < stray * stray) {
        return;
    }
    lookedFrom_ = ball;
    nearSwitches_.clear();
    for (std::size_t i = 0; i < switches_.size(); ++i) {
        const Zone& zone = layout_->switches[i].zone;
        if (switches_[i].entered ||
            (toVector(zone.position).head<2>() - ball).norm() < zone.radius + 1.1 * stray) {
            nearSwitches_.push_back(i);
        }
    }
}

void StageState::meetSwitches(const Vec3& ball, double radius, Observer& observer) {
    findNearSwitches(ball.head<2>());
    for (const std::size_t i : nearSwitches_) {
        const Switch& toggle = layout_->switches[i];
        SwitchState& state = switches_[i];

        if (state.timer <= 0 && !state.entered && toggle.zone.holds(ball, radius)) {
            state.entered = toggle.seconds <= 0; // one with a timer fires again as soon as that is up
            state.timer = toggle.seconds;
            if (state.timer > 0) {
                timed_.insert(std::ranges::lower_bound(timed_, i), i);
            }
            setSwitch(i, !state.on);
            observer.happened(state.on ? "Turns a switch on" : "Turns a switch off");
        }
        state.entered = state.entered && toggle.zone.holds(ball, -radius);
    }
}

/// Returns the growth of a size item. Only Neverball's rules have those, and they take one item in a step.
int StageState::meetItems(const Vec3& ball, const BallParams& params, Observer& observer) {
    const double reach = params.radius + Coin::radius;
    const auto takes = [&](Point item, std::size_t number) {
        const bool isTaken = (toVector(item) - ball).squaredNorm() < reach * reach && !collected_[number];
        if (isTaken) {
            collected_[number] = true;
        }
        return isTaken;
    };
    for (std::size_t i = 0; i < layout_->coins.size(); ++i) {
        if (takes(layout_->coins[i].position, i)) {
            coins_ += layout_->coins[i].value;
            observer.coinCollected(i);
            if (params.slides) {
                return 0;
            }
        }
    }
    for (std::size_t i = 0; params.slides && i < layout_->sizeItems.size(); ++i) {
        if (takes(layout_->sizeItems[i].position, layout_->coins.size() + i)) {
            observer.sizeItemTaken(i);
            return layout_->sizeItems[i].growth;
        }
    }
    return 0;
}

Meeting StageState::meet(const Vec3& position, const BallParams& params, std::size_t ball,
                         Observer& observer) {
    const double radius = params.radius;
    Meeting meeting;
    if (ball == 0) {
        meetSwitches(position, radius, observer);
        meeting.growth = meetItems(position, params, observer);
    }
    taken_.resize(std::max(taken_.size(), ball + 1));
    Taken& taken = taken_[ball];

    const Launcher* pad = launcherAt(layout_->jumpPads, position, radius);
    if (pad != nullptr && !taken.jumpPad) {
        meeting.launch = pad->target;
        if (ball == 0) {
            observer.happened("Takes a jump pad");
        }
    }
    taken.jumpPad = pad != nullptr;

    taken.teleporter = taken.teleporter && launcherAt(layout_->teleporters, position, 0) != nullptr;
    const Launcher* teleporter =
        taken.teleporter ? nullptr : launcherAt(layout_->teleporters, position, radius);
    if (teleporter != nullptr) {
        meeting.exit = teleporter->target + position - toVector(teleporter->zone.position);
        taken.teleporter = true;
        if (ball == 0) {
            observer.happened("Is teleported");
        }
    }
    return meeting;
}

double cycleSeconds(const StageLayout& layout, const Body& body) {
    constexpr double longest = 120;
    double seconds = 0;
    for (const int first : {body.slide, body.turn}) {
        double round = 0;
        forEachReachable(layout.keyframes, first,
                         [&](int keyframe) { round += layout.keyframes[keyframe].seconds; });
        seconds = std::clamp(round, seconds, longest);
    }
    return seconds;
}

Eigen::AlignedBox3d rangeOf(const StageLayout& layout, const Body& body, const Eigen::AlignedBox3d& own) {
    Eigen::AlignedBox3d turned = own;
    const Vec3 reach = Vec3::Constant(own.min().cwiseAbs().cwiseMax(own.max().cwiseAbs()).norm());
    forEachReachable(layout.keyframes, body.turn, [&](int keyframe) {
        if (!layout.keyframes[keyframe].rotation.vec().isZero(0)) {
            turned = {-reach, reach};
        }
    });
    Eigen::AlignedBox3d range = body.slide < 0 ? turned : Eigen::AlignedBox3d();
    forEachReachable(layout.keyframes, body.slide, [&](int keyframe) {
        range.extend(turned.translated(layout.keyframes[keyframe].position));
    });
    return range;
}

bool works(const StageLayout& layout, const Switch& toggle, const Body& body) {
    bool found = false;
    for (const int first : toggle.keyframes) {
        forEachReachable(layout.keyframes, first, [&](int keyframe) {
            found = found || keyframe == body.slide || keyframe == body.turn;
        });
    }
    return found;
}

} // namespace tiltlab::rolling
