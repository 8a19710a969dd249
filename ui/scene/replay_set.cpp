#include "ui/scene/replay_set.h"

#include "ui/base/colours.h"

#include <QObject>
#include <QQuaternion>
#include <algorithm>
#include <ranges>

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

/// Each mesh, with its pose at the start.
void forEachMesh(const Recording& recording, const std::function<void(const Mesh&, const Pose&)>& visit) {
    for (const Shape& shape : recording.scene) {
        if (shape.mesh) {
            visit(*shape.mesh, {});
        }
    }
    for (const Motion& motion : recording.motions) {
        if (motion.shape.mesh) {
            visit(*motion.shape.mesh, motion.at(0));
        }
    }
}

std::size_t trianglesOf(const Recording& recording) {
    std::size_t count = 0;
    forEachMesh(recording, [&](const Mesh& mesh, const Pose& /*pose*/) { count += mesh.size(); });
    return count;
}

/// The markers, and the boxes about the ground's corners in each cell of a coarse grid.
std::vector<QVector3D> landmarksOf(const Recording& recording) {
    constexpr int cells = 12; // across the stage
    const Bounds still = boundsOf(recording.scene);
    const QVector3D perMetre =
        QVector3D(cells, cells, cells) / (toVector(still.max) - toVector(still.min) + QVector3D(1, 1, 1));
    std::vector<Bounds> taken(static_cast<std::size_t>(cells) * cells * cells);
    forEachMesh(recording, [&](const Mesh& mesh, const Pose& pose) {
        const bool isMoved = pose.position != Point() || pose.rotation != Pose().rotation;
        for (const Point corner : mesh | std::views::join) {
            const QVector3D at = isMoved ? placed(pose, corner) : toVector(corner);
            const QVector3D cell = (at - toVector(still.min)) * perMetre;
            const auto index = [&](int axis) {
                return static_cast<std::size_t>(std::clamp(cell[axis], 0.0F, cells - 1.0F));
            };
            taken[(index(0) * cells + index(1)) * cells + index(2)].include(toPoint(at));
        }
    });
    std::vector<QVector3D> points;
    for (const Bounds& bounds : taken) {
        std::ranges::copy(cornersOf(bounds), std::back_inserter(points));
    }
    for (const Shape& shape : recording.scene) {
        if (!shape.mesh) {
            points.push_back(toVector(shape.position) + QVector3D(0, 0, 2 * shape.radius));
        }
    }
    return points;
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

std::vector<QVector3D> cornersOf(const Bounds& bounds) {
    const auto& [min, max] = bounds;
    std::vector<QVector3D> corners;
    for (unsigned corner = 0; corner < 8 && !bounds.empty(); ++corner) {
        corners.emplace_back((corner & 1U) != 0 ? max.x : min.x, (corner & 2U) != 0 ? max.y : min.y,
                             (corner & 4U) != 0 ? max.z : min.z);
    }
    return corners;
}

QVector3D placed(const Pose& pose, Point local) {
    const auto [w, x, y, z] = pose.rotation;
    return toVector(pose.position) + QQuaternion(w, x, y, z).rotatedVector(toVector(local));
}

ReplaySet::ReplaySet(std::vector<RunReplay> runs)
    : runs_(std::move(runs)),
      triangles_(trianglesOf(lead())),
      bounds_(boundsOf(lead().scene)),
      landmarks_(landmarksOf(lead())) {
    std::ranges::for_each(landmarks_, [this](QVector3D point) { bounds_.include(toPoint(point)); });
    topSpeed_ = topSpeedOnStage(lead(), bounds_);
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

bool ReplaySet::hasMovingGround() const {
    return std::ranges::any_of(lead().motions,
                               [](const Motion& motion) { return motion.shape.mesh != nullptr; });
}

bool ReplaySet::sharesStageWith(const ReplaySet& other) const {
    return std::ranges::equal(lead().scene, other.lead().scene, [](const Shape& own, const Shape& theirs) {
        return own.position == theirs.position && own.radius == theirs.radius &&
               own.height == theirs.height && own.purpose == theirs.purpose &&
               pointAtEquals(own.mesh, theirs.mesh) && pointAtEquals(own.colours, theirs.colours) &&
               pointAtEquals(own.appearance, theirs.appearance);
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
