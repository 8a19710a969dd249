// An axis along one edge of a frame. Names wrap, turn and shrink, in that order, before any is left out.
#pragma once

#include "ui/figures/drawing.h"

namespace tiltlab::ui {

struct AxisPlace {
    QRectF frame;
    Qt::Edge edge = Qt::BottomEdge; ///< or the left, or the right
    qreal reach = 0;                ///< how far from the frame its names may go
    bool labelled = true;           ///< whether its ticks have words, or leave those to a neighbour
};

/// Its line, its ticks, and a grid line across the frame at each round number.
Drawing drawAxis(const ChartAxis& axis, const AxisPlace& place, const PlotStyle& style);

/// The lines that the longest of an upright axis's names takes within `reach`.
int linesOfNames(const ChartAxis& axis, qreal reach, const PlotStyle& style);

} // namespace tiltlab::ui
