#include "ui/scene/view_state.h"

#include <QVector2D>

#include <QLineF>
#include <QtMath>
#include <algorithm>

namespace tiltlab::ui {
namespace {

constexpr float usualFieldOfView = 36; // degrees, from top to bottom
constexpr float topFieldOfView = 4;    // narrow enough to pass for a map
constexpr float followDistance = 42;   // in radii of the followed body
constexpr float margin = 1.08F;

/// The two sides of a view along `forward` that just touch the points, as the position of their apex.
struct Wedge {
    float across = 0;
    float along = 0;
};

Wedge enclose(const std::vector<QVector3D>& points, QVector3D forward, QVector3D sideways, float slope) {
    float low = Bounds::far;
    float high = -Bounds::far;
    for (const QVector3D point : points) {
        const float side = QVector3D::dotProduct(point, sideways);
        const float depth = QVector3D::dotProduct(point, forward) * slope;
        low = std::min(low, side + depth);
        high = std::max(high, side - depth);
    }
    return {(low + high) / 2, (low - high) / 2 / slope};
}

struct Axes {
    QVector3D forward;
    QVector3D right;
    QVector3D up;
};

Axes axesOf(const Camera& camera) {
    const std::map<CameraMode, QVector2D> plans{
        {CameraMode::Top, {0, 90}}, {CameraMode::Front, {0, 0}}, {CameraMode::Side, {90, 0}}};
    const QVector2D degrees = camera.isPlan() ? plans.at(camera.mode) : QVector2D(camera.yaw, camera.pitch);
    const float yaw = qDegreesToRadians(degrees.x());
    const float pitch = qDegreesToRadians(degrees.y());
    const QVector3D forward(-std::sin(yaw) * std::cos(pitch), std::cos(yaw) * std::cos(pitch),
                            -std::sin(pitch));
    const QVector3D right(std::cos(yaw), std::sin(yaw), 0);
    return {forward, right, QVector3D::crossProduct(right, forward)};
}

struct Framing {
    QVector3D apex;
    float away = 0; ///< from there to the middle of what is framed
};

Framing frame(const std::vector<QVector3D>& points, QVector3D middle, const Axes& axes, float slope,
              float aspect) {
    const Wedge level = enclose(points, axes.forward, axes.right, slope * aspect);
    const Wedge upright = enclose(points, axes.forward, axes.up, slope);
    const QVector3D apex = axes.right * level.across + axes.up * upright.across +
                           axes.forward * std::min(level.along, upright.along);
    return {apex, std::max(QVector3D::dotProduct(middle - apex, axes.forward), 0.1F)};
}

} // namespace

bool ViewState::shows(const Overlay& layer) const {
    const auto chosen = layers.find(layer.name);
    return chosen == layers.end() ? layer.shown : chosen->second;
}

Projection::Projection(const ViewState& viewState, QSizeF picture) : size(picture) {
    const ReplaySet& replays = *viewState.replays;
    Camera camera = viewState.camera;
    float fieldOfView = camera.isPlan() ? topFieldOfView : usualFieldOfView;
    const auto aspect = static_cast<float>(size.width() / size.height());
    const QVector3D extent = toVector(replays.bounds().max) - toVector(replays.bounds().min);

    float away = 0;
    if (camera.mode == CameraMode::Follow) {
        target = viewState.focusAt();
        away = followDistance * replays.focus().shape.radius;
    } else {
        // Framed from the first angle, so that the stage keeps its size while the camera goes round it.
        const bool ofStage = camera.framed.empty();
        const std::vector<QVector3D>& points = ofStage ? replays.landmarks() : cornersOf(camera.framed);
        const Bounds& bounds = ofStage ? replays.bounds() : camera.framed;
        const auto frameFrom = [&](const Camera& first) {
            return frame(points, (toVector(bounds.min) + toVector(bounds.max)) / 2, axesOf(first),
                         std::tan(qDegreesToRadians(fieldOfView / 2)) / margin, aspect);
        };
        Camera first{camera.mode};
        Framing framing = frameFrom(first);
        for (const float yaw :
             {8.0F, 45.0F, 66.0F, 82.0F}) { // a long stage lies along the picture's long side
            const Camera turned{camera.mode, yaw};
            if (const Framing other = ofStage ? frameFrom(turned) : framing;
                other.away < 0.88F * framing.away) {
                framing = other;
                first = turned;
            }
        }
        camera.yaw += first.yaw - Camera().yaw;
        away = framing.away;
        target = framing.apex + axesOf(first).forward * away + camera.pan;
    }
    away /= camera.zoom;

    const Axes axes = axesOf(camera);
    right = axes.right;
    up = axes.up;
    eye = target - axes.forward * away;
    if (camera.isPlan()) { // it keeps clear of the stage, and zooms with its lens
        const float clear = std::max(away, 4 * (extent.length() + camera.pan.length()));
        fieldOfView =
            2 * qRadiansToDegrees(std::atan(std::tan(qDegreesToRadians(fieldOfView / 2)) * away / clear));
        away = clear;
        eye = target - axes.forward * away;
    }
    matrix.perspective(fieldOfView, aspect, away / (camera.isPlan() ? 4 : 40),
                       2 * (away + extent.length()) + 100);
    matrix.lookAt(eye, target, up);
}

std::optional<QPointF> Projection::toPicture(QVector3D point) const {
    const QVector4D clip = matrix * QVector4D(point, 1);
    if (clip.z() < -clip.w()) {
        return std::nullopt;
    }
    return QPointF((1 + clip.x() / clip.w()) * size.width() / 2,
                   (1 - clip.y() / clip.w()) * size.height() / 2);
}

Ray Projection::rayAt(QPointF place) const {
    // In the target's plane, a pixel is equally long everywhere.
    const QVector2D offset((place - QRectF({}, size).center()) / scaleAt(target));
    return {eye, (target - eye + right * offset.x() - up * offset.y()) / eye.distanceToPoint(target)};
}

bool Projection::clip(QVector3D& from, QVector3D& to) const {
    const QVector4D a = matrix * QVector4D(from, 1);
    const QVector4D b = matrix * QVector4D(to, 1);
    float enters = 0;
    float leaves = 1;
    for (const QVector4D side : {QVector4D(1, 0, 0, 1.02F),
                                 {-1, 0, 0, 1.02F},
                                 {0, 1, 0, 1.02F},
                                 {0, -1, 0, 1.02F},
                                 {0, 0, 1, 0.99F}}) {
        const float atA = QVector4D::dotProduct(a, side);
        const float atB = QVector4D::dotProduct(b, side);
        if (atA < 0 && atB < 0) {
            return false;
        }
        enters = atA < 0 ? std::max(enters, atA / (atA - atB)) : enters;
        leaves = atB < 0 ? std::min(leaves, atA / (atA - atB)) : leaves;
    }
    const QVector3D along = to - from;
    to = from + leaves * along;
    from += enters * along;
    return enters <= leaves;
}

qreal Projection::scaleAt(QVector3D point) const {
    return QLineF(toPicture(point).value_or(QPointF()), toPicture(point + right).value_or(QPointF()))
        .length();
}

} // namespace tiltlab::ui
