#include "ui/figures/panel_shape.h"

#include "ui/figures/axis_layout.h"

#include <cmath>

namespace tiltlab::ui {
namespace {

constexpr qreal pleasantAspect = 0.72; // height over width

// In ems.
constexpr qreal narrowestPanel = 11;
constexpr qreal lowestFrame = 4.5;
constexpr qreal tallestFrame = 24;
constexpr qreal tallestStacked = 7; // of panels in one column

qreal aspectOf(const Panel& panel) {
    return panel.equalAspect ? (panel.y.max - panel.y.min) / (panel.x.max - panel.x.min) : pleasantAspect;
}

qreal namesOn(const ChartAxis& axis) {
    return axis.named ? axis.max - axis.min : 0;
}

/// The count that gives the largest panels in this room.
std::size_t columnsWithin(const Chart& chart, QSizeF room, qreal em) {
    const Panel& first = chart.panels.front();
    const QSizeF margins = (first.framed ? QSizeF(1, 2) : QSizeF(5, 6)) * em;
    const qreal aspect =
        std::max(aspectOf(first), namesOn(first.y) / std::max(namesOn(first.x), narrowestPanel));
    std::size_t best = 1;
    qreal largest = -INFINITY;
    const std::size_t count = chart.panels.size();
    for (std::size_t columns = 1; columns <= count; ++columns) {
        const std::size_t rows = (count + columns - 1) / columns;
        const QSizeF frame =
            QSizeF(room.width() / static_cast<qreal>(columns), room.height() / static_cast<qreal>(rows)) -
            margins;
        // A full grid is worth slightly smaller panels.
        const qreal fill = std::sqrt(static_cast<qreal>(count) / static_cast<qreal>(rows * columns));
        const qreal size = fill * std::min(frame.width(), frame.height() / aspect);
        if ((columns - 1) * rows < count && size > largest) {
            largest = size;
            best = columns;
        }
    }
    return best;
}

/// The height at which a turned label takes two lines.
qreal heightForLabel(const Label& label, const PlotStyle& style) {
    const qreal length = TextBlock(label.text, style.font).size().width();
    return std::min({length + 1, 0.6 * length + 2 * style.em(), tallestFrame * style.em()});
}

} // namespace

std::size_t columnsFor(const Chart& chart, const PlotStyle& style, qreal width, std::optional<qreal> height) {
    const std::size_t count = chart.panels.size();
    if (chart.panelColumns > 0) {
        return std::min(chart.panelColumns, count);
    }
    if (height) {
        return columnsWithin(chart, {width, *height}, style.em());
    }
    const Panel& first = chart.panels.front();
    const qreal narrowest = std::max(narrowestPanel + (first.framed ? 0 : 2), 1.3 * namesOn(first.x) + 3);
    const auto fitting = static_cast<std::size_t>(std::max(width / (narrowest * style.em()), 1.0));
    // Three plots that do not fit side by side are better stacked than left with a hole.
    const std::size_t rows =
        count == 3 && fitting < 3 && !first.equalAspect ? 3 : (count + fitting - 1) / fitting;
    return (count + rows - 1) / rows;
}

qreal pleasantHeight(const Chart& chart, GridSize grid, qreal width, qreal reach, const PlotStyle& style) {
    const qreal em = style.em();
    qreal height = 0;
    for (const Panel& panel : chart.panels) {
        const bool isStacked = grid.rows > 2 && grid.columns == 1 && !panel.equalAspect;
        qreal own =
            std::clamp(width * std::min(aspectOf(panel), 2.2), (grid.rows == 1 ? 1.6 : 1) * lowestFrame * em,
                       (isStacked ? tallestStacked : tallestFrame) * em);
        if (panel.y.named) {
            const qreal row = (linesOfNames(panel.y, reach, style) * TextBlock::linePitch + 0.1) * em;
            const qreal tallestRow = (panel.x.ticks.empty() ? 1.7 : 3.5) * em; // dots need less than cells
            own = std::max(std::min(own, namesOn(panel.y) * tallestRow), namesOn(panel.y) * row);
        }
        height = std::max(
            {height, own, 3 * em, heightForLabel(panel.y.label, style) / static_cast<qreal>(grid.rows)});
    }
    for (const Label& title : chart.rowTitles) {
        height = std::max(height, heightForLabel(title, style));
    }
    return height;
}

QRectF frameWithin(const QRectF& room, const Panel& panel) {
    QRectF rect({}, panel.equalAspect ? QSizeF(1, aspectOf(panel)).scaled(room.size(), Qt::KeepAspectRatio)
                                      : room.size());
    rect.moveCenter(room.center());
    return rect;
}

std::int64_t mostRunsOfAMark(const Panel& panel) {
    std::int64_t most = 1;
    for (const Layer& layer : panel.layers) {
        for (const Mark& mark : layer.marks) {
            most = std::max(most, mark.estimation.n);
        }
    }
    return most;
}

} // namespace tiltlab::ui
