#include "ui/scene/replay_set.h"

#include "ui/base/colours.h"

#include <QObject>
#include <QQuaternion>
#include <algorithm>

namespace tiltlab::ui {
namespace {

constexpr int mostTrailPoints = 2000;

float speedAt(const Recording& recording, int frame) {
    const Motion& motion = recording.motions.front();
    return distance(motion.at(frame - 1).position, motion.at(frame).position) /
           static_cast<float>(recording.frameSeconds);
}

/// A fall is faster than any roll, and would leave the whole trail at the slow end of the scale.
float topSpeedOnStage(const Recording& recording, const Bounds& stage) {
    std::vector<float> speeds{0.1F};
    for (int frame = 1; frame <= recording.lastFrame; ++frame) {
        if (recording.motions.front().at(frame).position.z >= stage.min.z) {
            // The lesser of two frames, since a teleporter's leap takes only one.
            speeds.push_back(std::min(speedAt(recording, frame), speedAt(recording, frame - 1)));
        }
    }
    return std::ranges::max(speeds);
}

Bounds boundsAtTheStart(const Recording& recording) {
    Bounds bounds = boundsOf(recording.scene);
    for (const Motion& motion : recording.motions) {
        for (const Triangle& triangle :
             motion.shape.mesh ? std::span(*motion.shape.mesh) : std::span<const Triangle>()) {
            for (const Point corner : triangle) {
                const QVector3D at = placed(motion.at(0), corner);
                bounds.include({at.x(), at.y(), at.z()});
            }
        }
    }
    return bounds;
}

std::optional<int> firstFrameApart(const Motion& lead, const Motion& ghost, int lastFrame) {
    for (int frame = 0; frame <= lastFrame; ++frame) {
        if (distance(lead.at(frame).position, ghost.at(frame).position) > lead.shape.radius) {
            return frame;
        }
    }
    return std::nullopt;
}

} // namespace

QVector3D placed(const Pose& pose, Point local) {
    const auto [w, x, y, z] = pose.rotation;
    return toVector(pose.position) + QQuaternion(w, x, y, z).rotatedVector(toVector(local));
}

ReplaySet::ReplaySet(std::vector<RunReplay> runs)
    : runs_(std::move(runs)), bounds_(boundsAtTheStart(lead())), topSpeed_(topSpeedOnStage(lead(), bounds_)) {
    for (std::size_t run = 0; run < runs_.size(); ++run) {
        const Recording& recording = runs_[run].recording;
        lastFrame_ = std::max(lastFrame_, recording.lastFrame);
        partings_.push_back(
            firstFrameApart(focus(), focus(run), std::max(lead().lastFrame, recording.lastFrame)));
        std::vector<TrailPoint>& trail = trails_.emplace_back();
        const int stride = recording.lastFrame / mostTrailPoints + 1;
        for (int due = 0; due < (recording.hasTrail ? recording.lastFrame + stride : 1); due += stride) {
            const int frame = std::min(due, recording.lastFrame);
            trail.push_back(
                {toVector(focus(run).at(frame).position), frame,
                 runs_.size() > 1 ? runColour(run) : speedColour(speedAt(recording, frame) / topSpeed_)});
        }
    }
}

bool ReplaySet::sharesStageWith(const ReplaySet& other) const {
    return std::ranges::equal(lead().scene, other.lead().scene, [](const Shape& own, const Shape& theirs) {
        return own.position == theirs.position && own.radius == theirs.radius &&
               own.height == theirs.height && own.purpose == theirs.purpose &&
               (own.colours == theirs.colours ||
                (own.colours && theirs.colours && *own.colours == *theirs.colours)) &&
               (own.mesh == theirs.mesh || (own.mesh && theirs.mesh && *own.mesh == *theirs.mesh));
    });
}

std::vector<Event> eventsOf(const ReplaySet& replays) {
    std::vector<Event> all = replays.lead().events;
    for (std::size_t run = 1; run < replays.runs().size(); ++run) {
        if (const std::optional<int> frame = replays.partingFrame(run)) {
            all.push_back({*frame, QObject::tr("Ghost %1 parts").arg(run + 1).toStdString()});
        }
    }
    std::ranges::stable_sort(all, {}, &Event::frame);
    return all;
}

QColor actorColour(const Shape& shape, std::size_t run) {
    return run == 0 && shape.colour != noColour ? QColor(shape.colour) : runColour(run);
}

QColor speedColour(double fraction) {
    return scaleColour(0.2 + 0.65 * std::min(fraction, 1.0), "magma");
}

} // namespace tiltlab::ui
