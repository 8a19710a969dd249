// The frames, ticks and labels of panels that have no ordinary axes, such as a ternary's.
#pragma once

#include "ui/figures/look.h"

#include <QMarginsF>

class QPainter;

namespace tiltlab::ui {

/// `faint` guides go under the marks, and the others over them.
void paintGuides(QPainter& painter, const Panel& panel, const Frame& frame, const Look& look, bool faint);
void paintCaptions(QPainter& painter, const Panel& panel, const Frame& frame, const Look& look);

/// How far the captions reach out of the frame.
QMarginsF captionMargins(const Panel& panel, const Frame& frame, const Look& look);

} // namespace tiltlab::ui
