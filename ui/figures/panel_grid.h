// A chart's panels in rows and columns, with what they share labelled once.
#pragma once

#include "ui/figures/drawing.h"

#include <optional>

namespace tiltlab::ui {

/// A chart as it lies on the page. The chart must outlive it.
struct Layout : Drawing {
    QSizeF size;
    std::vector<Frame> frames;
    std::vector<QRectF> countStrips; ///< one over each frame, if the chart has them
};

/// From the origin, and no taller than it need be. Without a `height` the panels get a pleasant shape, and
/// room for all their names.
Layout layOutPanels(const Chart& chart, const PlotStyle& style, qreal width, std::optional<qreal> height);

} // namespace tiltlab::ui
