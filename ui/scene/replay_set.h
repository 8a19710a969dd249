// One or more runs of one stage, ready to be played together. It never changes.
#pragma once

#include "core/world/recording.h"

#include <QVector3D>

#include <QColor>
#include <QString>
#include <optional>
#include <span>
#include <vector>

namespace tiltlab::ui {

inline QVector3D toVector(Point point) {
    return {point.x, point.y, point.z};
}

inline Point toPoint(QVector3D vector) {
    return {vector.x(), vector.y(), vector.z()};
}

std::vector<QVector3D> cornersOf(const Bounds& bounds);

/// A point of a moving shape, in the stage's coordinates.
QVector3D placed(const Pose& pose, Point local);

struct RunReplay {
    QString label;
    Recording recording;
};

struct TrailPoint {
    QVector3D position;
    int frame = 0;
    QColor colour;
};

class ReplaySet {
public:
    static constexpr std::size_t maxRuns = 16;

    /// The first run leads: cameras follow it, and its layers are drawn. The others are ghosts.
    explicit ReplaySet(std::vector<RunReplay> runs);

    const std::vector<RunReplay>& runs() const { return runs_; }
    const Recording& lead() const { return runs_.front().recording; }
    /// The body of a run that cameras follow and that leaves a trail.
    const Motion& focus(std::size_t run = 0) const { return runs_[run].recording.motions.front(); }
    int lastFrame() const { return lastFrame_; }
    const Bounds& bounds() const { return bounds_; }
    /// Enough points of the stage to frame it by.
    const std::vector<QVector3D>& landmarks() const { return landmarks_; }
    std::size_t triangles() const { return triangles_; }
    bool hasMovingGround() const;
    /// Whether the other set has the very same ground.
    bool sharesStageWith(const ReplaySet& other) const;

    /// Coloured by speed where there is one run, and else by run.
    const std::vector<TrailPoint>& trail(std::size_t run) const { return trails_[run]; }
    float topSpeed() const { return topSpeed_; }
    /// The first frame at which a ghost's centre is outside the lead's body.
    std::optional<int> partingFrame(std::size_t run) const { return partings_[run]; }

private:
    std::vector<RunReplay> runs_;
    int lastFrame_ = 0;
    std::size_t triangles_ = 0;
    Bounds bounds_;
    std::vector<QVector3D> landmarks_;
    float topSpeed_ = 0;
    std::vector<std::vector<TrailPoint>> trails_;
    std::vector<std::optional<int>> partings_;
};

/// The lead's, and where each ghost parts from it, by frame.
std::vector<Event> eventsOf(const ReplaySet& replays);

/// Its own, if it has one and is of the lead.
QColor actorColour(const Shape& shape, std::size_t run);
/// `fraction` is of the top speed.
QColor speedColour(double fraction);

} // namespace tiltlab::ui
