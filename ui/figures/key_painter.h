// What the colours mean: one legend for all panels, or a colour bar.
#pragma once

#include "ui/figures/plot_style.h"

class QPainter;

namespace tiltlab::ui {

qreal legendHeight(const Chart& chart, qreal width, const PlotStyle& style);
/// Centred rows of entries, each with a sample of the chart's kind of mark.
void paintLegend(QPainter& painter, const Chart& chart, const QRectF& rect, const PlotStyle& style);

qreal colourBarHeight(const PlotStyle& style);
/// A level bar with its values and the key's label under it.
void paintColourBar(QPainter& painter, const Key& key, const ColourScale& scale, const QRectF& rect,
                    const PlotStyle& style);

} // namespace tiltlab::ui
