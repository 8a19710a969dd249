#include "ui/figures/key_painter.h"

#include "core/charts/slots.h"
#include "ui/base/colours.h"
#include "ui/base/strings.h"
#include "ui/figures/mark_painter.h"
#include "ui/figures/ticks.h"

#include <QFontMetricsF>
#include <QPainter>
#include <cmath>

namespace tiltlab::ui {
namespace {

// In ems.
constexpr qreal rowHeight = 1.4;
constexpr qreal sampleWidth = 1.9;
constexpr qreal sampleGap = 0.4;
constexpr qreal entryGap = 1.1;

struct Entry {
    QString text;
    QRectF rect; ///< from the legend's top left
};

std::vector<Entry> layOut(const Key& key, qreal width, const PlotStyle& style) {
    const QFontMetricsF metrics(style.font);
    const qreal sample = (sampleWidth + sampleGap) * style.em();
    std::vector<Entry> entries;
    std::size_t rowStart = 0;
    const auto centreRow = [&] {
        const qreal shift = (width - entries.back().rect.right()) / 2;
        for (; rowStart < entries.size(); ++rowStart) {
            entries[rowStart].rect.translate(shift, 0);
        }
    };
    QPointF next;
    for (const std::string& category : key.categories) {
        const QString text = metrics.elidedText(qs(category), Qt::ElideMiddle, width - sample);
        const QSizeF size(sample + metrics.horizontalAdvance(text), rowHeight * style.em());
        if (next.x() > 0 && next.x() + size.width() > width) {
            centreRow();
            next = {0, next.y() + size.height()};
        }
        entries.push_back({text, {next, size}});
        next.rx() += size.width() + entryGap * style.em();
    }
    if (!entries.empty()) {
        centreRow();
    }
    return entries;
}

LayerKind kindOfMarks(const Chart& chart) {
    for (const Panel& panel : chart.panels) {
        if (!panel.layers.empty()) {
            return panel.layers.back().kind;
        }
    }
    return LayerKind::Cells;
}

void paintSample(QPainter& painter, const Chart& chart, int category, const QRectF& rect,
                 const PlotStyle& style) {
    const QColor colour = markColour(chart.key, {}, category);
    const LayerKind kind = kindOfMarks(chart);
    if (kind == LayerKind::Line || kind == LayerKind::Paths) {
        painter.setPen(kind == LayerKind::Line ? style.linePen(chart.key, category)
                                               : pathPen(chart.key, colour, category, style));
        painter.drawLine(QLineF(rect.left(), rect.center().y(), rect.right(), rect.center().y()));
    } else if (kind == LayerKind::Dots) {
        paintSymbol(painter, {rect.right() - rect.height() / 2, rect.center().y()}, style.em() * 0.3, colour,
                    category);
    } else {
        (kind == LayerKind::Boxes ? paintBox : paintArea)(painter, rect.adjusted(style.em() * 0.4, 0, 0, 0),
                                                          colour, category, style);
    }
}

} // namespace

qreal legendHeight(const Chart& chart, qreal width, const PlotStyle& style) {
    const std::vector<Entry> entries = layOut(chart.key, width, style);
    return entries.empty() ? 0 : entries.back().rect.bottom();
}

void paintLegend(QPainter& painter, const Chart& chart, const QRectF& rect, const PlotStyle& style) {
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setFont(style.font);
    for (int category = 0; const Entry& entry : layOut(chart.key, rect.width(), style)) {
        const QRectF place = entry.rect.translated(rect.topLeft());
        paintSample(painter, chart, category++,
                    {place.left(), place.center().y() - style.em() * 0.45, sampleWidth * style.em(),
                     style.em() * 0.9},
                    style);
        painter.setPen(style.ink);
        painter.drawText(place.adjusted((sampleWidth + sampleGap) * style.em(), 0, 0, 0),
                         Qt::AlignVCenter | Qt::TextDontClip, entry.text);
    }
}

qreal colourBarHeight(const PlotStyle& style) {
    return 3.3 * style.em();
}

void paintColourBar(QPainter& painter, const Key& key, const ColourScale& scale, const QRectF& rect,
                    const PlotStyle& style) {
    constexpr int steps = 96;
    const qreal em = style.em();
    const QFontMetricsF metrics(style.font);
    const qreal widestLabel =
        std::max(metrics.horizontalAdvance(qs(rounded(roundStep(std::abs(scale.max))))), 2 * em);
    const qreal width = std::min(rect.width() - widestLabel, 22 * em);
    const QRectF bar(rect.center().x() - width / 2, rect.top(), width, 0.65 * em);
    painter.setRenderHint(QPainter::Antialiasing);
    for (int step = 0; step < steps; ++step) {
        const QRectF slice(bar.left() + width * step / steps, bar.top(), width / steps, bar.height());
        paintArea(painter, slice, scaleColour((step + 0.5) / steps, key.colourMap), 0, style);
    }

    painter.setFont(style.font);
    painter.setPen(style.pen(style.ink));
    const double span = scale.max - scale.min;
    const FittedTicks ticks = fitTicks({.min = scale.min, .max = scale.max}, Qt::Horizontal, width, style);
    for (const auto& [value, label] : ticks.labels.asKeyValueRange()) {
        const qreal x = bar.left() + (value - scale.min) / span * width;
        painter.drawLine(QLineF(x, bar.bottom(), x, bar.bottom() + 0.25 * em));
        painter.drawText(QRectF(x, bar.bottom() + 0.3 * em, 0, 1.1 * em), Qt::AlignCenter | Qt::TextDontClip,
                         label);
    }
    painter.drawText(rect, Qt::AlignHCenter | Qt::AlignBottom,
                     metrics.elidedText(qs(key.label), Qt::ElideRight, rect.width()));
}

} // namespace tiltlab::ui
