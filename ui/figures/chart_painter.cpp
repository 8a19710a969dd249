#include "ui/figures/chart_painter.h"

#include "ui/base/colours.h"
#include "ui/figures/clipping.h"
#include "ui/figures/mark_painter.h"
#include "ui/figures/mark_shapes.h"
#include "ui/figures/panel_shape.h"

#include <QPainter>

namespace tiltlab::ui {
namespace {

QPen gridPen(const PlotStyle& style) {
    return style.pen(mixed(style.paper, style.ink, 0.12), 0.8);
}

QPen axisPen(const PlotStyle& style) {
    return style.pen(mixed(style.ink, style.paper, 0.25));
}

/// `faint` guides go under the marks, and the others over them.
void paintGuides(QPainter& painter, const Panel& panel, const Frame& frame, const PlotStyle& style,
                 bool faint) {
    QPen dashed = axisPen(style);
    dashed.setDashPattern({5, 3});
    for (const Guide& guide : panel.guides) {
        if (guide.faint == faint) {
            const QPen solid = faint ? gridPen(style) : axisPen(style);
            painter.setPen(guide.dashed ? dashed : solid);
            const QPolygonF line(QList{frame.toPage(guide.from), frame.toPage(guide.to)});
            for (const QPolygonF& part :
                 panel.framed ? partsWithin(line, frame.rect) : QList<QPolygonF>(1, line)) {
                painter.drawPolyline(part);
            }
        }
    }
}

/// The n of each of the panel's lines, from 0 at the strip's foot.
void paintCounts(QPainter& painter, const Chart& chart, const Panel& panel, const QRectF& strip,
                 const PlotStyle& style) {
    const ChartAxis counts{.max = static_cast<double>(mostRunsOfAMark(panel))};
    const Frame frame{strip, &panel.x, &counts};
    painter.fillRect(strip, mixed(style.paper, style.ink, 0.05));
    for (const Layer& layer : panel.layers) {
        QPolygonF line;
        for (const Mark& mark : layer.marks) {
            line.append(frame.toPage({mark.at.x, static_cast<double>(mark.estimation.n)}));
            painter.setPen(style.linePen(chart.key, mark.colour));
        }
        std::ranges::for_each(partsWithin(line, strip),
                              [&](const QPolygonF& part) { painter.drawPolyline(part); });
    }
}

LayerKind kindOfMarks(const Chart& chart) {
    const auto filled =
        std::ranges::find_if(chart.panels, [](const Panel& panel) { return !panel.layers.empty(); });
    return filled == chart.panels.end() ? LayerKind::Cells : filled->layers.back().kind;
}

void paintSample(QPainter& painter, const Chart& chart, const KeySample& sample, const PlotStyle& style) {
    const auto& [rect, category] = sample;
    const QColor colour = markColour(chart.key, {}, category);
    const int pattern = markPattern(chart.key, category);
    const LayerKind kind = kindOfMarks(chart);
    if (kind == LayerKind::Line || kind == LayerKind::Paths) {
        painter.setPen(kind == LayerKind::Line ? style.linePen(chart.key, category)
                                               : pathPen(chart.key, colour, category, style));
        painter.drawLine(QLineF(rect.left(), rect.center().y(), rect.right(), rect.center().y()));
    }
    if (kind == LayerKind::Line || kind == LayerKind::Dots) {
        paintSymbol(painter, rect.center(), style.em() * (kind == LayerKind::Line ? 0.22 : 0.27), colour,
                    pattern);
    } else if (kind != LayerKind::Paths) {
        (kind == LayerKind::Boxes ? paintBox : paintArea)(painter, rect, colour, chart.hatched ? pattern : 0,
                                                          style);
    }
}

void paintColourBar(QPainter& painter, const Key& key, const QRectF& bar) {
    constexpr int steps = 96;
    const bool isLevel = bar.width() > bar.height();
    for (int step = 0; step < steps; ++step) {
        // Each reaches to the bar's end, under the later ones, so that no seam shows.
        const qreal share = static_cast<qreal>(step) / steps;
        painter.fillRect(isLevel ? bar.adjusted(share * bar.width(), 0, 0, 0)
                                 : bar.adjusted(0, 0, 0, -share * bar.height()),
                         scaleColour((step + 0.5) / steps, key.colourMap));
    }
}

} // namespace

void paintChart(QPainter& painter, const Chart& chart, const Layout& layout, const PlotStyle& style,
                const std::stop_token& stop) {
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(gridPen(style));
    painter.drawLines(layout.gridLines);
    for (std::size_t i = 0; i < layout.frames.size(); ++i) {
        const Panel& panel = chart.panels[i];
        if (chart.gridded) {
            paintGuides(painter, panel, layout.frames[i], style, true);
        }
        paintMarks(painter, chart, panel, layout.frames[i], style, stop);
        paintGuides(painter, panel, layout.frames[i], style, false);
        if (chart.counts) {
            paintCounts(painter, chart, panel, layout.countStrips[i], style);
        }
    }
    if (!layout.backing.isEmpty()) {
        painter.fillRect(layout.backing, style.paper);
    }
    for (const KeySample& sample : layout.samples) {
        paintSample(painter, chart, sample, style);
    }
    for (const ColourBar& bar : layout.colourBars) {
        paintColourBar(painter, chart.key, bar.rect);
    }
    painter.setPen(axisPen(style));
    painter.drawLines(layout.lines);
    const QTransform page = painter.transform();
    for (const PlacedText& text : layout.texts) {
        painter.setPen(text.ink.isValid() ? text.ink : style.ink);
        painter.setTransform(text.transform * page);
        text.block.paint(painter);
    }
    painter.setTransform(page);
}

} // namespace tiltlab::ui
