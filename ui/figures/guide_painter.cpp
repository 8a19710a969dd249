#include "ui/figures/guide_painter.h"

#include "ui/base/colours.h"
#include "ui/base/strings.h"

#include <QFontMetricsF>
#include <QPainter>
#include <algorithm>
#include <cmath>

namespace tiltlab::ui {
namespace {

struct PlacedCaption {
    QString text;
    QRectF box;           ///< around the origin
    QTransform transform; ///< from there to the page

    QRectF onPage() const { return transform.mapRect(box); }
};

/// Whether the captions that may slant, which are evenly spaced, would collide if they were level. It goes by
/// the room and not by the frame, whose width depends on the answer.
bool isCrowded(const Panel& panel, qreal room, const PlotStyle& style) {
    const QFontMetricsF metrics(style.font);
    qreal widest = 0;
    int count = 0;
    for (const Caption& caption : panel.captions) {
        if (caption.slanted) {
            widest = std::max(widest, metrics.horizontalAdvance(qs(caption.text)));
            ++count;
        }
    }
    return count * (widest + style.em()) > room;
}

PlacedCaption place(const Caption& caption, const Frame& frame, bool crowded, const PlotStyle& style) {
    const QFontMetricsF metrics(style.font);
    const QString text = qs(caption.text);
    const QSizeF size(metrics.horizontalAdvance(text), style.em());
    const QPointF away(caption.away.x, -caption.away.y);
    if (caption.slanted && crowded) {
        const QPointF end = frame.toPage(caption.at) + away * style.em() * (0.8 + caption.distance * 1.1);
        return {text, QRectF(QPointF(-size.width(), -size.height() / 2), size),
                QTransform().translate(end.x(), end.y()).rotate(-35)};
    }
    // Turned text lies along an edge, and keeps clear by its height alone.
    const QPointF clearance = caption.degrees != 0
                                  ? away * size.height() / 2
                                  : QPointF(std::clamp(away.x() * 1.6, -1.0, 1.0) * size.width() / 2,
                                            std::clamp(away.y() * 1.3, -1.0, 1.0) * size.height() / 2);
    const QPointF centre =
        frame.toPage(caption.at) + clearance + away * style.em() * (0.2 + caption.distance * 1.1);
    return {text, QRectF(QPointF(-size.width() / 2, -size.height() / 2), size),
            QTransform().translate(centre.x(), centre.y()).rotate(caption.degrees)};
}

} // namespace

void paintGuides(QPainter& painter, const Panel& panel, const Frame& frame, const PlotStyle& style,
                 bool faint) {
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(style.pen(faint ? style.faint() : mixed(style.ink, style.paper, 0.25)));
    painter.save();
    if (panel.framed) {
        painter.setClipRect(frame.rect);
    }
    for (const Guide& guide : panel.guides) {
        if (guide.faint == faint) {
            painter.drawLine(frame.toPage(guide.from), frame.toPage(guide.to));
        }
    }
    painter.restore();
}

void paintCaptions(QPainter& painter, const Panel& panel, const Frame& frame, qreal room,
                   const PlotStyle& style) {
    const bool crowded = isCrowded(panel, room, style);
    painter.setPen(style.ink);
    painter.setFont(style.font);
    std::vector<QRectF> taken;
    for (const Caption& caption : panel.captions) {
        const PlacedCaption placed = place(caption, frame, crowded, style);
        const auto overlaps = [&](const QRectF& other) { return other.intersects(placed.onPage()); };
        if (caption.minor && (std::ranges::any_of(taken, overlaps) ||
                              (panel.framed && !frame.rect.contains(placed.onPage())))) {
            continue;
        }
        if (caption.minor) {
            taken.push_back(placed.onPage().marginsAdded(QMarginsF(1, -1, 1, -1) * style.em() / 5));
        }
        painter.save();
        painter.setTransform(placed.transform, true);
        painter.drawText(placed.box, Qt::AlignCenter | Qt::TextDontClip, placed.text);
        painter.restore();
    }
}

QMarginsF captionMargins(const Panel& panel, const Frame& frame, qreal room, const PlotStyle& style) {
    const bool crowded = isCrowded(panel, room, style);
    QRectF all = frame.rect;
    for (const Caption& caption : panel.captions) {
        all |= place(caption, frame, crowded, style).onPage();
    }
    return {frame.rect.left() - all.left(), frame.rect.top() - all.top(), all.right() - frame.rect.right(),
            all.bottom() - frame.rect.bottom()};
}

} // namespace tiltlab::ui
