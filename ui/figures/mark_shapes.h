// How marks look, in a panel and in the legend alike. Each pattern has its own hatching, symbol and dashes.
#pragma once

#include "ui/figures/plot_style.h"

class QPainter;

namespace tiltlab::ui {

/// The lines over a convex area of this colour. Pattern 0 has none.
void paintHatching(QPainter& painter, const QPolygonF& area, const QColor& colour, int pattern,
                   const PlotStyle& style);

/// A convex area, with its hatching.
void paintArea(QPainter& painter, const QPolygonF& area, const QColor& colour, int pattern,
               const PlotStyle& style);

/// The same, but pale, and with an outline.
void paintBox(QPainter& painter, const QPolygonF& area, const QColor& colour, int pattern,
              const PlotStyle& style);

inline constexpr int starSymbol = 5;
void paintSymbol(QPainter& painter, QPointF centre, qreal radius, const QColor& colour, int pattern);

/// The pen of a path whose mark has this `category` for its colour.
QPen pathPen(const Key& key, const QColor& colour, double category, const PlotStyle& style);

} // namespace tiltlab::ui
