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

/// A point of a moving shape, in the stage's coordinates.
QVector3D placed(const Pose& pose, Point local);

struct Take {
    QString label;
    Recording recording;
};

struct TrailPoint {
    QVector3D position;
    int frame = 0;
    QColor colour;
};

class Show {
public:
    static constexpr std::size_t maxTakes = 16;

    /// The first take leads: cameras follow it, and its layers are drawn. The others are ghosts.
    explicit Show(std::vector<Take> takes);

    const std::vector<Take>& takes() const { return takes_; }
    const Recording& lead() const { return takes_.front().recording; }
    /// The body of a take that cameras follow and that leaves a trail.
    const Motion& hero(std::size_t take = 0) const { return takes_[take].recording.motions.front(); }
    int lastFrame() const { return lastFrame_; }
    const Bounds& bounds() const { return bounds_; }
    /// Whether the other show has the very same ground.
    bool sharesStageWith(const Show& other) const;

    /// Coloured by speed where there is one take, and else by take.
    const std::vector<TrailPoint>& trail(std::size_t take) const { return trails_[take]; }
    float topSpeed() const { return topSpeed_; }
    /// The first frame at which a ghost's centre is outside the lead's body.
    std::optional<int> partingFrame(std::size_t take) const { return partings_[take]; }

private:
    std::vector<Take> takes_;
    int lastFrame_ = 0;
    Bounds bounds_;
    float topSpeed_ = 0;
    std::vector<std::vector<TrailPoint>> trails_;
    std::vector<std::optional<int>> partings_;
};

QColor takeColour(std::size_t take);
/// Its own, if it has one and is of the lead.
QColor actorColour(const Shape& shape, std::size_t take);
/// `share` is of the top speed.
QColor speedColour(double share);

} // namespace tiltlab::ui
