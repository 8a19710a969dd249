// What the colours mean: one legend for all panels, or a colour bar.
#pragma once

#include "ui/figures/drawing.h"

namespace tiltlab::ui {

/// The legend or the colour bar with its label, no larger than `room` if that can be. Where each panel has a
/// bar of its own, it is the label alone.
Drawing drawKey(const Chart& chart, QSizeF room, Qt::Orientation orientation, const PlotStyle& style);

/// A bar of this length with its ticks, from the origin.
Drawing drawColourBar(const Key& key, const ColourScale& scale, qreal length, Qt::Orientation orientation,
                      const PlotStyle& style);

} // namespace tiltlab::ui
