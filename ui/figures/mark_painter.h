// Paints a panel's marks as vectors, cut off at its frame.
#pragma once

#include "ui/figures/plot_style.h"

#include <stop_token>

class QPainter;

namespace tiltlab::ui {

void paintMarks(QPainter& painter, const Chart& chart, const Panel& panel, const Frame& frame,
                const PlotStyle& style, const std::stop_token& stop = {});

} // namespace tiltlab::ui
