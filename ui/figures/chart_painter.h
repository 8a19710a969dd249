// Paints a figure that has been laid out, in vectors. It uses no widget, so any thread may.
#pragma once

#include "ui/figures/panel_grid.h"

#include <stop_token>

class QPainter;

namespace tiltlab::ui {

/// It leaves the paper as it is.
void paintChart(QPainter& painter, const Chart& chart, const Layout& layout, const PlotStyle& style,
                const std::stop_token& stop = {});

} // namespace tiltlab::ui
