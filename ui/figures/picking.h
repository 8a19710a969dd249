// Finds the marks under the pointer, inside a lasso, or next to another.
#pragma once

#include "ui/figures/plot_style.h"

#include <optional>
#include <vector>

namespace tiltlab::ui {

/// A mark that has runs behind it.
struct Hit {
    std::size_t panel = 0;
    LayerKind kind = LayerKind::Cells;
    const Mark* mark = nullptr;

    bool operator==(const Hit&) const = default;
};

/// A chart as it lies on the page.
struct Picker {
    const Chart& chart;
    const std::vector<Frame>& frames;

    /// An area under the point, or else the nearest dot or path within `reach`.
    std::optional<Hit> at(QPointF point, qreal reach) const;
    /// The runs of the marks whose centres are inside, and of the paths that pass through. Ascending.
    Rows inside(const QPolygonF& lasso) const;
    /// The nearest mark in about this direction, in the same panel if there is one.
    std::optional<Hit> beside(const Hit& from, QPointF direction) const;
    /// The marks that hold any of these runs, which are ascending.
    std::vector<Hit> holding(const Rows& rows) const;
    std::optional<Hit> first() const;
    std::vector<Hit> all() const;

    QPointF centreOf(const Hit& hit) const { return frames[hit.panel].toPage(hit.mark->at); }
    QPolygonF outlineOf(const Hit& hit) const { return frames[hit.panel].toPage(chart.pointsOf(*hit.mark)); }
};

} // namespace tiltlab::ui
