// How a chart is drawn: its font, its inks, and where a panel's data land on the page.
#pragma once

#include "core/charts/chart.h"

#include <QColor>
#include <QFont>
#include <QPen>
#include <QRectF>

class QPalette;

namespace tiltlab::ui {

struct PlotStyle {
    QFont font;     ///< sized in pixels, so that no screen's resolution has a say
    qreal hair = 1; ///< the width of a thin line
    QColor paper = Qt::white;
    QColor ink = Qt::black;

    static PlotStyle onScreen(const QFont& font, const QPalette& palette);

    /// All distances are multiples of this.
    qreal em() const { return font.pixelSize(); }
    QColor faint() const;
    QPen pen(const QColor& colour, qreal hairs = 1) const {
        return {colour, hair * hairs, Qt::SolidLine, Qt::FlatCap, Qt::RoundJoin};
    }
    /// A series' line: each has its own dashes.
    QPen linePen(const Key& key, double series) const;
};

/// The colour of a mark whose `colour` is this.
QColor markColour(const Key& key, const ColourScale& scale, double colour);

/// A panel's place on the page.
struct Frame {
    QRectF rect;
    XY min;
    XY max;

    QPointF toPage(XY point) const {
        return {rect.left() + (point.x - min.x) / (max.x - min.x) * rect.width(),
                rect.bottom() - (point.y - min.y) / (max.y - min.y) * rect.height()};
    }
    QPolygonF toPage(std::span<const XY> points) const;
};

} // namespace tiltlab::ui
