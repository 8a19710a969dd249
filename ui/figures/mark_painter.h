// Paints a panel's marks as vectors. It uses no widget, so any thread may.
#pragma once

#include "ui/figures/plot_style.h"

#include <stop_token>

class QPainter;

namespace tiltlab::ui {

/// Everything but the lines and bands of a Line layer, which are the plot's own graphs.
void paintMarks(QPainter& painter, const Chart& chart, const Panel& panel, const Frame& frame,
                const PlotStyle& style, const std::stop_token& stop = {});

/// A convex area. Each category after the first has its own hatching.
void paintArea(QPainter& painter, const QPolygonF& area, const QColor& colour, int category,
               const PlotStyle& style);

/// The same, but pale, and with an outline.
void paintBox(QPainter& painter, const QPolygonF& area, const QColor& colour, int category,
              const PlotStyle& style);

/// The n of each of the panel's lines, from 0 at the strip's foot, with the most to its left.
void paintCounts(QPainter& painter, const Chart& chart, const Panel& panel, const QRectF& strip,
                 const PlotStyle& style);

/// Each category has its own symbol.
void paintSymbol(QPainter& painter, QPointF centre, qreal radius, const QColor& colour, int category);

/// A path's pen. Each outcome after the first has its own dashes.
QPen pathPen(const Key& key, const QColor& colour, int category, const PlotStyle& style);

} // namespace tiltlab::ui
