// All that decides one picture of a replay.
#pragma once

#include "ui/scene/replay_set.h"

#include <QMatrix4x4>

#include <QSize>
#include <cstdint>
#include <map>
#include <memory>
#include <string>

namespace tiltlab::ui {

enum class CameraMode : std::uint8_t { Orbit, Follow, Top, Front, Side };

/// With its defaults, it frames the stage.
struct Camera {
    CameraMode mode = CameraMode::Orbit;
    float yaw = 24;   ///< degrees, counter-clockwise from looking along +y
    float pitch = 32; ///< degrees down
    float zoom = 1;
    QVector3D pan; ///< metres
    /// In place of the stage, unless it is empty. The stage itself is also turned to fill the picture.
    Bounds framed;

    /// It looks along an axis, with next to no perspective, and cannot be turned.
    bool isPlan() const { return mode >= CameraMode::Top; }
};

/// A line through points of the scene that belongs to no run, such as a grid's.
struct Guide {
    std::vector<QVector3D> points;
    QColor colour;
    qreal width = 1; ///< in thin lines
    qreal opacityWhereHidden = 0;
};

struct Ray {
    QVector3D from;
    QVector3D direction; ///< so long that it goes a metre along the camera's axis

    /// Where it meets a level plane, if it does.
    std::optional<QVector3D> atHeight(float z) const {
        const float along = (z - from.z()) / direction.z();
        return along > 0 && std::isfinite(along) ? std::optional(from + along * direction) : std::nullopt;
    }
};

struct ViewState {
    std::shared_ptr<const ReplaySet> replays;
    int frame = 0;
    Camera camera;
    std::map<std::string, bool> layers; ///< the user's choices; any other layer is as its world suggests
    bool dark = false;
    QString title;
    bool showsClock = false;
    std::vector<Guide> guides;

    /// A run that is still being made. It stands in for the lead, whose shapes it must have.
    std::shared_ptr<const Recording> live;

    const Recording& recording(std::size_t run = 0) const {
        return run == 0 && live ? *live : replays->runs()[run].recording;
    }
    QVector3D focusAt(std::size_t run = 0) const {
        return toVector(recording(run).motions.front().at(frame).position);
    }
    bool shows(const Overlay& layer) const;
    QColor sky() const { return dark ? 0x16181dU : 0xe9eff6U; }
    QColor ground() const { return dark ? 0x6a7685U : 0xbac7d3U; }
    QColor ink() const { return dark ? 0xe4e6eaU : 0x1f2328U; }
};

/// Where a view's camera stands, for a picture of some size.
struct Projection {
    Projection(const ViewState& viewState, QSizeF picture);

    /// Nothing for a point behind the camera.
    std::optional<QPointF> toPicture(QVector3D point) const;
    /// The length in the picture of a metre at this point.
    qreal scaleAt(QVector3D point) const;
    Ray rayAt(QPointF place) const;
    /// Shortens a line to its part in the picture, and returns whether there is any.
    bool clip(QVector3D& from, QVector3D& to) const;

    QSizeF size;
    QVector3D eye;
    QVector3D target;
    QVector3D right;
    QVector3D up;
    QMatrix4x4 matrix;
};

} // namespace tiltlab::ui
