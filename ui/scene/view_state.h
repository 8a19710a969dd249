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

enum class CameraMode : std::uint8_t { Orbit, Follow, Top };

/// With its defaults, it frames the stage.
struct Camera {
    CameraMode mode = CameraMode::Orbit;
    float yaw = 24;   ///< degrees, counter-clockwise from looking along +y
    float pitch = 32; ///< degrees down
    float zoom = 1;
    QVector3D pan; ///< metres
};

struct ViewState {
    std::shared_ptr<const ReplaySet> replays;
    int frame = 0;
    Camera camera;
    std::map<std::string, bool> layers; ///< the user's choices; any other layer is as its world suggests
    bool dark = false;
    QString title;
    bool showsClock = false;
    Bounds selected; ///< outlined, unless it is empty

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

    QSizeF size;
    QVector3D eye;
    QVector3D target;
    QVector3D right;
    QVector3D up;
    QMatrix4x4 matrix;
};

} // namespace tiltlab::ui
