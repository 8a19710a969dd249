#include "ui/figures/clipping.h"

#include <QRectF>
#include <algorithm>
#include <array>

namespace tiltlab::ui {
namespace {

/// How far a point is inside each of the frame's edges.
std::array<qreal, 4> depthsOf(QPointF point, const QRectF& frame) {
    constexpr qreal rounding = 1e-3;
    return {point.x() - frame.left() + rounding, frame.right() - point.x() + rounding,
            point.y() - frame.top() + rounding, frame.bottom() - point.y() + rounding};
}

bool isAllWithin(const QPolygonF& points, const QRectF& frame) {
    return std::ranges::all_of(points, [&](QPointF point) { return isWithin(point, frame); });
}

} // namespace

bool isWithin(QPointF point, const QRectF& frame) {
    return std::ranges::min(depthsOf(point, frame)) >= 0;
}

QPolygonF thinned(const QPolygonF& path, qreal spacing) {
    QPolygonF kept;
    for (const QPointF& point : path) {
        if (kept.isEmpty() || &point == &path.last() || (point - kept.last()).manhattanLength() > spacing) {
            kept.append(point);
        }
    }
    return kept;
}

// After Liang and Barsky.
QList<QPolygonF> partsWithin(const QPolygonF& path, const QRectF& frame) {
    QList<QPolygonF> parts;
    if (isAllWithin(path, frame)) {
        parts.append(path);
        return parts;
    }
    for (qsizetype i = 1; i < path.size(); ++i) {
        const std::array from = depthsOf(path[i - 1], frame);
        const std::array to = depthsOf(path[i], frame);
        qreal enters = 0;
        qreal leaves = 1;
        for (std::size_t edge = 0; edge < from.size(); ++edge) {
            const qreal crossing = from[edge] / (from[edge] - to[edge]);
            enters = from[edge] < 0 ? std::max(enters, to[edge] < 0 ? 2 : crossing) : enters;
            leaves = from[edge] >= 0 && to[edge] < 0 ? std::min(leaves, crossing) : leaves;
        }
        const QLineF step(path[i - 1], path[i]);
        if (enters < leaves && (enters > 0 || parts.isEmpty())) {
            parts.emplace_back().append(step.pointAt(enters));
        }
        if (enters < leaves) {
            parts.last().append(step.pointAt(leaves));
        }
    }
    return parts;
}

// After Sutherland and Hodgman.
QPolygonF areaWithin(QPolygonF area, const QRectF& frame) {
    for (std::size_t edge = 0; edge < 4 && !isAllWithin(area, frame); ++edge) {
        QPolygonF kept;
        for (qsizetype i = 0; i < area.size(); ++i) {
            const QLineF side(area[i], area[(i + 1) % area.size()]);
            const qreal from = depthsOf(side.p1(), frame).at(edge);
            const qreal to = depthsOf(side.p2(), frame).at(edge);
            if (from >= 0) {
                kept.append(side.p1());
            }
            if ((from >= 0) != (to >= 0)) {
                kept.append(side.pointAt(from / (from - to)));
            }
        }
        area = std::move(kept);
    }
    return area;
}

} // namespace tiltlab::ui
