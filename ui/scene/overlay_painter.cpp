#include "ui/scene/overlay_painter.h"

#include "ui/base/colours.h"
#include "ui/base/strings.h"

#include <QPainter>
#include <cmath>
#include <numbers>

namespace tiltlab::ui {

QPolygonF tileOutline(Point from, Point to, const Projection& projection) {
    QPolygonF outline;
    for (const QVector3D corner :
         {toVector(from), {to.x, from.y, from.z}, {to.x, to.y, from.z}, {from.x, to.y, from.z}}) {
        const std::optional<QPointF> at = projection.toPicture(corner);
        if (!at) {
            return {};
        }
        outline.append(*at);
    }
    return outline;
}

OverlayPainter::OverlayPainter(QPainter& painter, const ViewState& viewState, const Projection& projection,
                               const DepthBuffer& depths, qreal pen)
    : painter_(painter), viewState_(viewState), projection_(projection), depths_(depths), pen_(pen) {}

QRectF OverlayPainter::roomOf(QPointF baseline, const QString& words) const {
    const QFontMetricsF metrics(painter_.font());
    return {baseline - QPointF(2 * pen_, metrics.ascent()),
            QSizeF(metrics.horizontalAdvance(words) + 4 * pen_, metrics.height())};
}

void OverlayPainter::text(QPointF baseline, const QString& words) {
    QColor halo = viewState_.sky();
    halo.setAlphaF(0.72F);
    painter_.setPen(Qt::NoPen);
    painter_.setBrush(halo);
    painter_.drawRoundedRect(labels_.emplace_back(roomOf(baseline, words)), 3 * pen_, 3 * pen_);
    painter_.setPen(viewState_.ink());
    painter_.drawText(baseline, words);
}

void OverlayPainter::label(QPointF baseline, const QString& words) {
    const QRectF wanted = roomOf(baseline, words);
    for (const int lines : {0, -1, 1, -2, 2}) {
        const QPointF shift(0, lines * (wanted.height() + pen_));
        const QRectF room = wanted.translated(shift);
        if (room.intersects({{}, projection_.size}) &&
            std::ranges::none_of(labels_, [&](const QRectF& taken) { return taken.intersects(room); })) {
            return text(baseline + shift, words);
        }
    }
}

void OverlayPainter::dot(QPointF at, qreal radius, const QColor& colour) {
    painter_.setPen(Qt::NoPen);
    painter_.setBrush(colour);
    painter_.drawEllipse(at, radius, radius);
}

void OverlayPainter::arrowhead(QPointF from, QPointF to, const QColor& colour) {
    if (const qreal length = QLineF(from, to).length(); length > 2 * pen_) {
        const QPointF back = (from - to) * std::min(8 * pen_ / length, 0.6);
        const QPointF aside = QPointF(back.y(), -back.x()) * 0.45;
        const QPointF tip = to - back * 0.3; // it covers the line's end
        painter_.setPen(Qt::NoPen);
        painter_.setBrush(colour);
        painter_.drawConvexPolygon(QPolygonF({tip, tip + back + aside, tip + back - aside}));
    }
}

void OverlayPainter::at(QVector3D point, const std::function<void(QPointF)>& paint) {
    if (const std::optional<QPointF> place = projection_.toPicture(point)) {
        painter_.setOpacity(depths_.hides(point) ? faint : 1);
        paint(*place);
        painter_.setOpacity(1);
    }
}

void OverlayPainter::line(QVector3D from, QVector3D to, const QPen& pen, qreal opacityWhereHidden) {
    constexpr qreal pieceInPens = 4;
    constexpr qreal mostPieces = 300;
    if (!projection_.clip(from, to)) {
        return;
    }
    const auto place = [&](QVector3D point) { return projection_.toPicture(point).value_or(QPointF()); };
    const auto pieces = static_cast<int>(
        std::clamp(QLineF(place(from), place(to)).length() / (pieceInPens * pen_), 1.0, mostPieces));
    const auto along = [&](double piece) { return from + (to - from) * static_cast<float>(piece / pieces); };
    painter_.setPen(pen);
    bool hidden = depths_.hides(along(0.5));
    for (int first = 0, next = 1; next <= pieces; ++next) {
        if (next == pieces || depths_.hides(along(next + 0.5)) != hidden) {
            painter_.setOpacity(std::exchange(hidden, !hidden) ? opacityWhereHidden : 1);
            painter_.drawLine(place(along(std::exchange(first, next))), place(along(next)));
        }
    }
    painter_.setOpacity(1);
}

void OverlayPainter::levelRing(QVector3D centre, float radius, const QColor& colour) {
    const int dashes = std::clamp(qRound(radius * projection_.scaleAt(centre) / pen_), 12, 90);
    const auto onRing = [&](double dash) {
        const auto angle = static_cast<float>(2 * std::numbers::pi * dash / dashes);
        return centre + radius * QVector3D(std::cos(angle), std::sin(angle), 0);
    };
    for (int dash = 0; dash < dashes; ++dash) {
        line(onRing(dash), onRing(dash + 0.6), QPen(colour, pen_, Qt::SolidLine, Qt::FlatCap));
    }
}

void OverlayPainter::bar(QPointF middle, float fraction, const QColor& colour) {
    const QRectF frame(middle - QPointF(11, 2) * pen_, QSizeF(22, 4) * pen_);
    painter_.setPen(QPen(viewState_.ink(), 0.6 * pen_));
    painter_.setBrush(viewState_.sky());
    painter_.drawRect(frame);
    painter_.fillRect(frame.adjusted(0, 0, (std::clamp(fraction, 0.0F, 1.0F) - 1) * frame.width(), 0),
                      colour);
}

/// They lie on a board, and whatever stands on it covers them.
void OverlayPainter::tiles(const std::vector<std::pair<const OverlayItem*, int>>& items) {
    QImage sheet(projection_.size.toSize(), QImage::Format_ARGB32_Premultiplied);
    sheet.fill(Qt::transparent);
    QPainter painter(&sheet);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    float highest = -Bounds::far;
    for (const auto& [tile, index] : items) {
        QColor colour = seriesColour(index);
        colour.setAlphaF(0.12F + 0.5F * std::clamp(tile->fraction, 0.0F, 1.0F));
        painter.setBrush(colour);
        painter.drawConvexPolygon(tileOutline(tile->from, tile->to, projection_));
        highest = std::max(highest, tile->from.z);
    }
    painter.setCompositionMode(QPainter::CompositionMode_DestinationOut);
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    painter.setOpacity(1 - faint / 2);
    painter.drawImage(sheet.rect(), depths_.coverOfLevel(highest, projection_));
    painter_.drawImage(0, 0, sheet);
}

void OverlayPainter::item(const Overlay& layer, const OverlayItem& item) {
    const QColor colour = seriesColour(layer.colour);
    const QVector3D from = toVector(item.from);
    const QVector3D to = toVector(item.to);
    const QPen bold(colour, 2 * pen_, Qt::SolidLine, Qt::RoundCap);
    switch (item.figure) {
    case Primitive::Line: // there may be thousands
        return line(from, to, QPen(QColor(colour.red(), colour.green(), colour.blue(), 130), pen_));
    case Primitive::Path:
        return line(from, to, bold);
    case Primitive::Arrow:
        if (from != to) {
            line(from, to, bold);
        }
        return at(to,
                  [&](QPointF tip) { arrowhead(projection_.toPicture(from).value_or(tip), tip, colour); });
    case Primitive::Dot:
        return at(from, [&](QPointF place) { dot(place, 2.8 * pen_, colour); });
    case Primitive::Ring:
        painter_.setPen(QPen(colour, 1.2 * pen_));
        painter_.setBrush(Qt::NoBrush);
        return at(from, [&](QPointF place) { painter_.drawEllipse(place, 2.4 * pen_, 2.4 * pen_); });
    case Primitive::Circle:
        return levelRing(from, distance(item.from, item.to), colour);
    case Primitive::Bar:
        return at(from, [&](QPointF place) { bar(place, item.fraction, colour); });
    case Primitive::Label:
        return at(from, [&](QPointF place) {
            const QString words = qs(layer.texts[item.text]);
            label(place - QPointF(painter_.fontMetrics().horizontalAdvance(words) / 2.0, 0), words);
        });
    case Primitive::Tile:
        return;
    }
}

void OverlayPainter::layers() {
    const int frame = std::min(viewState_.frame, viewState_.recording().lastFrame);
    std::vector<std::pair<const OverlayItem*, int>> level;
    std::vector<std::pair<const Overlay*, const OverlayItem*>> others;
    for (const Overlay& layer : viewState_.recording().overlays) {
        for (const OverlayItem& one :
             viewState_.shows(layer) ? std::span(layer.items) : std::span<const OverlayItem>()) {
            if (one.firstFrame > frame || frame > one.lastFrame) {
                continue;
            }
            if (one.figure == Primitive::Tile) {
                level.emplace_back(&one, layer.colour);
            } else {
                others.emplace_back(&layer, &one);
            }
        }
    }
    if (!level.empty()) {
        tiles(level);
    }
    for (const auto& [layer, one] : others) {
        item(*layer, *one);
    }
}

} // namespace tiltlab::ui
