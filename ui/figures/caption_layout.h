// Words that stand at places in a panel's data: its captions, and the numbers in its cells.
#pragma once

#include "ui/figures/drawing.h"

namespace tiltlab::ui {

Drawing drawCaptions(const Panel& panel, const Frame& frame, const PlotStyle& style);

/// In one size, and each in an ink that its cell's colour lets be read. If they do not fit there are none.
Drawing drawCellTexts(const Chart& chart, const Panel& panel, const Frame& frame, const PlotStyle& style);

} // namespace tiltlab::ui
