// The frames, ticks and labels of panels that have no ordinary axes, such as a ternary's.
#pragma once

#include "ui/figures/plot_style.h"

#include <QMarginsF>

class QPainter;

namespace tiltlab::ui {

/// `faint` guides go under the marks, and the others over them.
void paintGuides(QPainter& painter, const Panel& panel, const Frame& frame, const PlotStyle& style,
                 bool faint);

/// `room` is the panel's width with its margins. Captions that may slant stay level if they all fit in it.
void paintCaptions(QPainter& painter, const Panel& panel, const Frame& frame, qreal room,
                   const PlotStyle& style);

/// How far the captions reach out of the frame.
QMarginsF captionMargins(const Panel& panel, const Frame& frame, qreal room, const PlotStyle& style);

} // namespace tiltlab::ui
