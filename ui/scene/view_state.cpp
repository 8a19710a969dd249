#include "ui/scene/view_state.h"

#include <QLineF>
#include <QtMath>
#include <algorithm>

namespace tiltlab::ui {
namespace {

constexpr float usualFieldOfView = 36; // degrees, from top to bottom
constexpr float topFieldOfView = 4;    // narrow enough to pass for a map
constexpr float followDistance = 42;   // in radii of the followed body
constexpr float margin = 1.1F;

/// The corners of the ground, or of its box where those are many or move, and the markers.
std::vector<QVector3D> landmarks(const ReplaySet& replays) {
    constexpr std::size_t fewTriangles = 2000;
    std::size_t triangles = 0;
    for (const Shape& shape : replays.lead().scene) {
        triangles += shape.mesh ? shape.mesh->size() : 0;
    }
    const bool few = triangles <= fewTriangles && replays.lead().motions.size() == 1;
    std::vector<QVector3D> points;
    for (const Shape& shape : replays.lead().scene) {
        if (!shape.mesh) {
            points.push_back(toVector(shape.position) + QVector3D(0, 0, 2 * shape.radius));
        } else if (few) {
            for (const Triangle& triangle : *shape.mesh) {
                std::ranges::transform(triangle, std::back_inserter(points), toVector);
            }
        }
    }
    const auto [min, max] = replays.bounds();
    for (unsigned corner = 0; corner < 8 && !few; ++corner) {
        points.emplace_back((corner & 1U) != 0 ? max.x : min.x, (corner & 2U) != 0 ? max.y : min.y,
                            (corner & 4U) != 0 ? max.z : min.z);
    }
    return points;
}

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
    const bool top = camera.mode == CameraMode::Top;
    const float yaw = top ? 0 : qDegreesToRadians(camera.yaw);
    const float pitch = qDegreesToRadians(top ? 90 : camera.pitch);
    const QVector3D forward(-std::sin(yaw) * std::cos(pitch), std::cos(yaw) * std::cos(pitch),
                            -std::sin(pitch));
    const QVector3D right(std::cos(yaw), std::sin(yaw), 0);
    return {forward, right, QVector3D::crossProduct(right, forward)};
}

} // namespace

bool ViewState::shows(const Overlay& layer) const {
    const auto chosen = layers.find(layer.name);
    return chosen == layers.end() ? layer.shown : chosen->second;
}

Projection::Projection(const ViewState& viewState, QSizeF picture) : size(picture) {
    const ReplaySet& replays = *viewState.replays;
    const Camera& camera = viewState.camera;
    const float fieldOfView = camera.mode == CameraMode::Top ? topFieldOfView : usualFieldOfView;
    const auto aspect = static_cast<float>(size.width() / size.height());
    const QVector3D extent = toVector(replays.bounds().max) - toVector(replays.bounds().min);

    float away = 0;
    if (camera.mode == CameraMode::Follow) {
        target = viewState.focusAt();
        away = followDistance * replays.focus().shape.radius;
    } else {
        // Framed from the first angle, so that the stage keeps its size while the camera goes round it.
        const Axes first = axesOf({camera.mode});
        const float slope = std::tan(qDegreesToRadians(fieldOfView / 2)) / margin;
        const std::vector<QVector3D> points = landmarks(replays);
        const Wedge level = enclose(points, first.forward, first.right, slope * aspect);
        const Wedge upright = enclose(points, first.forward, first.up, slope);
        const QVector3D apex = first.right * level.across + first.up * upright.across +
                               first.forward * std::min(level.along, upright.along);
        away = std::max(
            QVector3D::dotProduct(toVector(replays.bounds().min) + extent / 2 - apex, first.forward), 0.1F);
        target = apex + first.forward * away + camera.pan;
    }
    away /= camera.zoom;

    const Axes axes = axesOf(camera);
    right = axes.right;
    up = axes.up;
    eye = target - axes.forward * away;
    matrix.perspective(fieldOfView, aspect, away / 40, 2 * (away + extent.length()) + 100);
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

qreal Projection::scaleAt(QVector3D point) const {
    return QLineF(toPicture(point).value_or(QPointF()), toPicture(point + right).value_or(QPointF()))
        .length();
}

} // namespace tiltlab::ui
