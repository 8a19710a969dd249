// The shape that suits a chart's panels, and how many stand side by side.
#pragma once

#include "ui/figures/plot_style.h"

#include <optional>

namespace tiltlab::ui {

struct GridSize {
    std::size_t rows = 1;
    std::size_t columns = 1;
};

/// Of a chart that has no grid of its own.
std::size_t columnsFor(const Chart& chart, const PlotStyle& style, qreal width, std::optional<qreal> height);

/// Of frames of this width, beside which names may go as far as `reach`.
qreal pleasantHeight(const Chart& chart, GridSize grid, qreal width, qreal reach, const PlotStyle& style);

/// All of `room`, unless the panel keeps its shape.
QRectF frameWithin(const QRectF& room, const Panel& panel);

std::int64_t mostRunsOfAMark(const Panel& panel);

} // namespace tiltlab::ui
