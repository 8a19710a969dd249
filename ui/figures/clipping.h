// Cuts shapes off at a frame. A painter's own clipping will not do, since Qt 6.4 leaves it out of an SVG.
#pragma once

#include <QPolygonF>

namespace tiltlab::ui {

/// Whether the point is in the frame or on its edge.
bool isWithin(QPointF point, const QRectF& frame);

/// The stretches of a path that are.
QList<QPolygonF> partsWithin(const QPolygonF& path, const QRectF& frame);

/// The part of an area that is. A convex one stays convex.
QPolygonF areaWithin(QPolygonF area, const QRectF& frame);

/// Without the points that lie within `spacing` of the one before. Both ends stay.
QPolygonF thinned(const QPolygonF& path, qreal spacing);

} // namespace tiltlab::ui
