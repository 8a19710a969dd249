// Paints lines, marks and words at places of a scene, over its picture. What the ground hides is faint.
#pragma once

#include "ui/scene/depth_buffer.h"

#include <QPen>

class QPainter;

namespace tiltlab::ui {

class OverlayPainter {
public:
    /// `pen` is the width of a thin line. Text is in the painter's font.
    OverlayPainter(QPainter& painter, const ViewState& viewState, const Projection& projection,
                   const DepthBuffer& depths, qreal pen);

    // At places of the picture.
    /// With a halo, so that it can be read over ground and sky.
    void text(QPointF baseline, const QString& words);
    /// The same, but moved by a line or two, or else left out, where it would cover an earlier label.
    void label(QPointF baseline, const QString& words);
    void dot(QPointF at, qreal radius, const QColor& colour);
    void arrowhead(QPointF from, QPointF to, const QColor& colour);

    // At places of the scene.
    void line(QVector3D from, QVector3D to, const QPen& pen, qreal opacityWhereHidden = faint);
    void levelRing(QVector3D centre, float radius, const QColor& colour);
    /// Calls `paint` with the point's place in the picture, if it has one.
    void at(QVector3D point, const std::function<void(QPointF)>& paint);
    /// Those that the view shows, at its frame.
    void layers();

    const std::vector<QRectF>& labels() const { return labels_; }

private:
    static constexpr qreal faint = 0.25;

    QRectF roomOf(QPointF baseline, const QString& words) const;
    void item(const Overlay& layer, const OverlayItem& item);
    void bar(QPointF middle, float fraction, const QColor& colour);
    void tiles(const std::vector<std::pair<const OverlayItem*, int>>& items);

    QPainter& painter_;
    const ViewState& viewState_;
    const Projection& projection_;
    const DepthBuffer& depths_;
    qreal pen_;
    std::vector<QRectF> labels_;
};

/// The outline in the picture of a level rectangle with these two corners; empty if one is behind the camera.
QPolygonF tileOutline(Point from, Point to, const Projection& projection);

} // namespace tiltlab::ui
