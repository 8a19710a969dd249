// Where everything in a figure goes, for the screen and for files alike. It uses no widget, so any thread may
// lay one out. Whatever is shortened, left out, cut off or overlapped gives a warning.
#pragma once

#include "ui/figures/panel_grid.h"

namespace tiltlab::ui {

/// The chart must have panels.
Layout layOut(const Chart& chart, const PlotStyle& style, QSizeF page);

/// At the height that suits it, up to that of `largest`.
Layout layOutWithin(const Chart& chart, const PlotStyle& style, QSizeF largest);

} // namespace tiltlab::ui
