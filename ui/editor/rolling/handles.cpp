#include "ui/editor/rolling/handles.h"

#include "ui/editor/stage/table_form.h"

#include <QPainter>
#include <numbers>

namespace tiltlab::ui {
namespace {

constexpr double handleLength = 80; // pixels
constexpr double endOn = 0.96;      // the cosine from which an axis counts as pointing at the eye

QPolygonF inPicture(const std::vector<Vec3>& points, const Projection& projection) {
    QPolygonF outline;
    for (const Vec3& point : points) {
        const std::optional<QPointF> at = projection.toPicture(toVector3D(point));
        if (!at) {
            return {};
        }
        outline.append(*at);
    }
    return outline;
}

std::vector<Vec3> ringAbout(const Vec3& centre, int axis, double radius) {
    constexpr int sides = 64;
    std::vector<Vec3> ring;
    for (int side = 0; side <= sides; ++side) {
        const double angle = 2 * std::numbers::pi * side / sides;
        ring.emplace_back(centre + radius * (std::cos(angle) * Vec3::Unit((axis + 1) % 3) +
                                             std::sin(angle) * Vec3::Unit((axis + 2) % 3)));
    }
    return ring;
}

bool turnsAbout(std::span<const PlacedPart> selected, int axis) {
    const PlacedPart& first = selected.front();
    return selected.size() > 1 || first.role != PlacedPart::Role::Marker || (axis == 2 && first.has("turn"));
}

std::vector<Handle> knobsOf(const PlacedPart& part, const Vec3& sight, const Projection& projection) {
    std::vector<Handle> knobs;
    const int axes = part.role == PlacedPart::Role::Body ? 3 : 2 * static_cast<int>(part.has("radius"));
    for (int axis = 0; axis < axes; ++axis) {
        for (const double side : {-1.0, 1.0}) {
            const Vec3 face =
                part.frame * (part.box.center() + side * part.box.sizes()[axis] / 2 * Vec3::Unit(axis));
            const Vec3 outward = side * part.frame.linear().col(axis);
            if (std::abs(outward.dot(sight)) < endOn && part.box.sizes()[axis] > 0) {
                knobs.push_back(
                    {Manipulation::Size, axis, face, outward, inPicture({face, face}, projection)});
            }
        }
    }
    return knobs;
}

qreal distanceTo(const QLineF& line, QPointF place) {
    const QPointF along = line.p2() - line.p1();
    const qreal share =
        QPointF::dotProduct(place - line.p1(), along) / std::max(QPointF::dotProduct(along, along), 1e-9);
    return QLineF(line.pointAt(std::clamp(share, 0.0, 1.0)), place).length();
}

} // namespace

std::vector<Handle> handlesOf(std::span<const PlacedPart> selected, Manipulation manipulation,
                              const Projection& projection) {
    if (selected.empty()) {
        return {};
    }
    const Vec3 centre = boundsOf(selected).center();
    const Vec3 sight = (centre - toVec3(projection.eye)).normalized();
    const double length = handleLength / std::max(projection.scaleAt(toVector3D(centre)), 1e-6);
    std::vector<Handle> handles;
    if (manipulation == Manipulation::Size && selected.size() == 1) {
        handles = knobsOf(selected.front(), sight, projection);
    }
    for (int axis = 0; axis < 3; ++axis) {
        const Vec3 unit = Vec3::Unit(axis);
        if (manipulation == Manipulation::Move && std::abs(sight[axis]) < endOn) {
            handles.push_back(
                {manipulation, axis, centre, unit,
                 inPicture({centre + 0.2 * length * unit, centre + length * unit}, projection)});
        } else if (manipulation == Manipulation::Turn && std::abs(sight[axis]) > 0.1 &&
                   turnsAbout(selected, axis)) {
            handles.push_back(
                {manipulation, axis, centre, unit, inPicture(ringAbout(centre, axis, length), projection)});
        }
    }
    std::erase_if(handles, [](const Handle& handle) { return handle.outline.isEmpty(); });
    return handles;
}

const Handle* handleAt(std::span<const Handle> handles, QPointF place) {
    qreal nearest = 8; // pixels
    const Handle* found = nullptr;
    for (const Handle& handle : handles) {
        for (qsizetype end = 1; end < handle.outline.size(); ++end) {
            if (const qreal away = distanceTo({handle.outline[end - 1], handle.outline[end]}, place);
                away < nearest) {
                nearest = away;
                found = &handle;
            }
        }
    }
    return found;
}

void paintHandle(QPainter& painter, const Handle& handle, bool isHot) {
    const QColor colour = isHot ? QColor(0xf0c000) : axisColour(handle.axis);
    const QPointF tip = handle.outline.last();
    for (const QPen& pen : {QPen(QColor(255, 255, 255, 170), 4.5), QPen(colour, 2.5)}) {
        painter.setPen(pen);
        painter.drawPolyline(handle.outline);
    }
    painter.setPen(QPen(Qt::white, 1));
    painter.setBrush(colour);
    if (handle.manipulation == Manipulation::Size) {
        painter.drawRect(QRectF(tip - QPointF(5, 5), QSizeF(10, 10)));
    } else if (handle.manipulation == Manipulation::Move) {
        const QLineF unit = QLineF(handle.outline.first(), tip).unitVector();
        const QPointF along(unit.dx(), unit.dy());
        const QPointF aside(-along.y(), along.x());
        painter.drawConvexPolygon(
            QPolygonF({tip + 8 * along, tip - 7 * along + 6 * aside, tip - 7 * along - 6 * aside}));
    }
}

} // namespace tiltlab::ui
