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
    QFont scaledFont(qreal scale) const;
    QFont boldFont() const;
    QPen pen(const QColor& colour, qreal hairs = 1) const {
        return {colour, hair * hairs, Qt::SolidLine, Qt::FlatCap, Qt::RoundJoin};
    }
    /// A series' line: each has its own dashes.
    QPen linePen(const Key& key, double series) const;
};

/// The colour of a mark whose `colour` is this.
QColor markColour(const Key& key, const ColourScale& scale, double colour);
/// Its place among the dashes, the symbols and the hatchings.
int markPattern(const Key& key, double colour);

/// Where a value lies along an axis: 0 at its left end or its foot, and 1 at the other.
double fractionAlong(const ChartAxis& axis, double value);

/// A panel's place on the page. The panel must outlive it.
struct Frame {
    QRectF rect;
    const ChartAxis* x = nullptr;
    const ChartAxis* y = nullptr;

    QPointF toPage(XY point) const {
        return {rect.left() + fractionAlong(*x, point.x) * rect.width(),
                rect.bottom() - fractionAlong(*y, point.y) * rect.height()};
    }
    QPolygonF toPage(std::span<const XY> points) const;
};

} // namespace tiltlab::ui
