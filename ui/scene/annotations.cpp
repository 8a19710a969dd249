#include "ui/scene/annotations.h"

#include "ui/base/colours.h"
#include "ui/base/strings.h"

#include <QObject>
#include <QPainter>
#include <QPainterPath>
#include <cmath>
#include <numbers>
#include <ranges>

namespace tiltlab::ui {
namespace {

class Annotator {
public:
    Annotator(QPainter& painter, const ViewState& viewState, const Projection& projection, qreal pen)
        : painter_(painter),
          viewState_(viewState),
          replays_(*viewState.replays),
          projection_(projection),
          pen_(pen),
          em_(painter.fontMetrics().height()) {}

    void paintMarkers() {
        const Scene& scene = viewState_.recording().scene;
        const bool fewDevices = std::ranges::count(scene, Purpose::Device, &Shape::purpose) <= 8;
        for (const Shape& shape : scene) {
            if (const auto at = projection_.toPicture(toVector(shape.position));
                at && shape.purpose == Purpose::Pickup && viewState_.frame <= shape.lastFrame) {
                paintDot(*at,
                         std::max(shape.radius * projection_.scaleAt(toVector(shape.position)), 1.5 * pen_),
                         shape.colour);
            }
            if (shape.purpose == Purpose::Start) {
                paintLevelRing(toVector(shape.position) - QVector3D(0, 0, shape.radius), 2 * shape.radius,
                               mixed(viewState_.ink(), viewState_.ground(), 0.3));
            }
            if (shape.purpose == Purpose::Start || shape.purpose == Purpose::Goal ||
                (shape.purpose == Purpose::Device && fewDevices)) {
                paintName(shape);
            }
        }
    }

    void paintSelection() {
        const auto& [min, max] = viewState_.selected;
        painter_.setPen(QPen(seriesColour(0), 1.5 * pen_));
        painter_.setBrush(Qt::NoBrush);
        for (const auto [x, y, z] : {min, max}) { // four sides of a box have all its edges
            paintOutline({{min.x, min.y, z}, {max.x, min.y, z}, {max.x, max.y, z}, {min.x, max.y, z}});
            paintOutline({{x, min.y, min.z}, {x, max.y, min.z}, {x, max.y, max.z}, {x, min.y, max.z}});
        }
    }

    void paintLayers() {
        const int frame = std::min(viewState_.frame, viewState_.recording().lastFrame);
        for (const Overlay& layer : viewState_.recording().overlays) {
            if (!viewState_.shows(layer)) {
                continue;
            }
            for (const OverlayItem& item : layer.items) {
                if (item.firstFrame <= frame && frame <= item.lastFrame) {
                    paintItem(layer, item);
                }
            }
        }
    }

    /// A body that is too far away to be seen gets a ring; among ghosts each gets its number.
    void paintLocators() {
        for (std::size_t run = 0; run < replays_.runs().size(); ++run) {
            const QVector3D centre = viewState_.focusAt(run);
            const std::optional<QPointF> at = projection_.toPicture(centre);
            const qreal radius = replays_.focus(run).shape.radius * projection_.scaleAt(centre);
            if (at && radius < 4 * pen_ && replays_.lead().hasTrail) {
                painter_.setPen(QPen(runColour(run), 1.5 * pen_));
                painter_.setBrush(Qt::NoBrush);
                painter_.drawEllipse(*at, 7 * pen_, 7 * pen_);
            }
            if (at && replays_.runs().size() > 1) {
                paintText(*at + QPointF(1, -1) * (std::max(radius, 7 * pen_) * 0.8),
                          QString::number(run + 1));
            }
        }
    }

    /// In the lower left corner.
    void paintStates() {
        QPointF at(em_ * 0.6, projection_.size.height() - em_ * 0.6);
        for (const StateLine& line : viewState_.recording().states | std::views::reverse) {
            if (const std::string state = line.at(viewState_.frame); !state.empty()) {
                paintText(at, qs(line.name + ": " + state));
                at.ry() -= em_ * 1.1;
            }
        }
    }

    /// What the arrows and the probes are, in the lower right corner.
    void paintKey() {
        constexpr std::size_t looked = 64; // of a layer's items
        QPointF at(projection_.size.width() - em_ * 0.5, projection_.size.height() - em_ * 0.6);
        for (const Overlay& layer : viewState_.recording().overlays | std::views::reverse) {
            const auto has = [&](Primitive figure) {
                return std::ranges::count(layer.items | std::views::take(looked), figure,
                                          &OverlayItem::figure) > 0;
            };
            const bool isProbes = has(Primitive::Dot) || has(Primitive::Ring);
            if (!viewState_.shows(layer) || (!isProbes && !has(Primitive::Arrow)) ||
                at.y() < projection_.size.height() / 2) {
                continue;
            }
            const QString text =
                qs(layer.name) + (has(Primitive::Ring) ? QObject::tr(": hit, miss") : QString());
            const QPointF left = at - QPointF(painter_.fontMetrics().horizontalAdvance(text), 0);
            paintText(left, text);
            const QPointF end = left - QPointF(0.4, 0.28) * em_;
            const QColor colour = seriesColour(layer.colour);
            painter_.setPen(QPen(colour, (isProbes ? 1.2 : 2) * pen_));
            painter_.setBrush(Qt::NoBrush);
            if (has(Primitive::Ring)) {
                painter_.drawEllipse(end - QPointF(3 * pen_, 0), 2.4 * pen_, 2.4 * pen_);
            }
            if (isProbes) {
                paintDot(end - QPointF(0.9 * em_, 0), 2.8 * pen_, colour);
            } else {
                paintArrow(end - QPointF(1.2 * em_, 0), end, colour);
            }
            at.ry() -= em_ * 1.05;
        }
    }

    /// In the upper right corner.
    void paintCaption() {
        QPointF at(projection_.size.width() - em_ * 0.6, em_ * 1.3);
        const double seconds = viewState_.frame * viewState_.recording().frameSeconds;
        const QString clock = QObject::tr("%1 s, frame %2").arg(seconds, 0, 'f', 2).arg(viewState_.frame);
        for (const QString& text : {viewState_.title, viewState_.showsClock ? clock : QString()}) {
            if (!text.isEmpty()) {
                paintText(at - QPointF(painter_.fontMetrics().horizontalAdvance(text), 0), text);
                at.ry() += em_ * 1.1;
            }
        }
    }

    void paintSpeedScale() {
        const QRectF bar(em_ * 0.6, em_ * 0.6, em_ * 4.5, em_ * 0.35);
        QLinearGradient gradient(bar.topLeft(), bar.topRight());
        for (int stop = 0; stop <= 8; ++stop) {
            gradient.setColorAt(stop / 8.0, speedColour(stop / 8.0));
        }
        painter_.fillRect(bar, gradient);
        paintText(bar.bottomLeft() + QPointF(0, em_),
                  QObject::tr("0 to %1 m/s").arg(replays_.topSpeed(), 0, 'f', 1));
    }

    void paintLegend() {
        const std::size_t count = replays_.runs().size();
        const auto rows = static_cast<std::size_t>(std::max(1.0, projection_.size.height() / em_ - 1));
        const std::size_t columns = (count + rows - 1) / rows;
        const qreal width = projection_.size.width() / static_cast<qreal>(columns);
        for (std::size_t run = 0; run < count; ++run) {
            const std::size_t column = run / rows;
            const QPointF at(em_ * 0.8 + width * static_cast<qreal>(column),
                             em_ * (static_cast<qreal>(run % rows) + 0.9));
            paintDot(at, em_ * 0.28, runColour(run));
            paintText(at + QPointF(0.55, 0.28) * em_,
                      painter_.fontMetrics().elidedText(legendText(replays_, run), Qt::ElideMiddle,
                                                        qRound(width - 1.6 * em_)));
        }
    }

private:
    /// With a halo, so that it can be read over ground and sky.
    void paintText(QPointF baseline, const QString& text) {
        QColor halo = viewState_.sky();
        halo.setAlphaF(0.72F);
        painter_.setPen(Qt::NoPen);
        painter_.setBrush(halo);
        const QFontMetricsF metrics(painter_.font());
        painter_.drawRoundedRect(QRectF(baseline - QPointF(2 * pen_, metrics.ascent()),
                                        QSizeF(metrics.horizontalAdvance(text) + 4 * pen_, em_)),
                                 3 * pen_, 3 * pen_);
        painter_.setPen(viewState_.ink());
        painter_.drawText(baseline, text);
    }

    void paintDot(QPointF at, qreal radius, const QColor& colour) {
        painter_.setPen(Qt::NoPen);
        painter_.setBrush(colour);
        painter_.drawEllipse(at, radius, radius);
    }

    void paintLevelRing(QVector3D centre, float radius, const QColor& colour) {
        constexpr int sides = 48;
        std::vector<QVector3D> ring;
        for (int side = 0; side < sides; ++side) {
            const float angle = 2 * std::numbers::pi_v<float> * static_cast<float>(side) / sides;
            ring.push_back(centre + radius * QVector3D(std::cos(angle), std::sin(angle), 0));
        }
        painter_.setPen(QPen(colour, pen_, Qt::DashLine));
        painter_.setBrush(Qt::NoBrush);
        paintOutline(ring);
    }

    void paintOutline(const std::vector<QVector3D>& corners) {
        QPolygonF outline;
        for (const QVector3D corner : corners) {
            const std::optional<QPointF> at = projection_.toPicture(corner);
            if (!at) {
                return;
            }
            outline.append(*at);
        }
        painter_.drawPolygon(outline);
    }

    void paintTile(const OverlayItem& item, QColor colour) {
        const auto& [from, to] = std::tie(item.from, item.to);
        colour.setAlphaF(0.12F + 0.5F * std::clamp(item.fraction, 0.0F, 1.0F));
        painter_.setPen(Qt::NoPen);
        painter_.setBrush(colour);
        paintOutline({toVector(from), {to.x, from.y, from.z}, {to.x, to.y, from.z}, {from.x, to.y, from.z}});
    }

    void paintBar(QPointF middle, float fraction, const QColor& colour) {
        const QRectF frame(middle - QPointF(11, 2) * pen_, QSizeF(22, 4) * pen_);
        painter_.setPen(QPen(viewState_.ink(), 0.6 * pen_));
        painter_.setBrush(viewState_.sky());
        painter_.drawRect(frame);
        painter_.fillRect(frame.adjusted(0, 0, (std::clamp(fraction, 0.0F, 1.0F) - 1) * frame.width(), 0),
                          colour);
    }

    void paintArrow(QPointF from, QPointF to, const QColor& colour) {
        if (const qreal length = QLineF(from, to).length(); length > 2 * pen_) {
            const QPointF back = (from - to) * std::min(8 * pen_ / length, 0.6);
            const QPointF aside = QPointF(back.y(), -back.x()) * 0.45;
            painter_.drawLine(from, to + back);
            painter_.setPen(Qt::NoPen);
            painter_.setBrush(colour);
            painter_.drawConvexPolygon(QPolygonF({to, to + back + aside, to + back - aside}));
        }
    }

    void paintName(const Shape& shape) {
        const QVector3D centre = toVector(shape.position);
        if (const std::optional<QPointF> at = projection_.toPicture(centre)) {
            const QString name = qs(shape.name);
            const qreal clear =
                (shape.purpose == Purpose::Start ? 2 : 1) * shape.radius * projection_.scaleAt(centre) +
                em_ * 0.5;
            const qreal width = painter_.fontMetrics().horizontalAdvance(name);
            const bool fits = at->x() + clear + width < projection_.size.width();
            QRectF room(*at + QPointF(fits ? clear : -clear - width, em_ * 0.3), QSizeF(width, em_));
            for (const QRectF& taken : names_ | std::views::take(16)) { // the start may be on a post
                room.moveTop(room.intersects(taken) ? taken.bottom() : room.top());
            }
            paintText(names_.emplace_back(room).topLeft(), name);
        }
    }

    void paintItem(const Overlay& layer, const OverlayItem& item) {
        const QColor colour = seriesColour(layer.colour);
        const std::optional<QPointF> from = projection_.toPicture(toVector(item.from));
        if (!from) {
            return;
        }
        const QPointF to = projection_.toPicture(toVector(item.to)).value_or(*from);
        painter_.setPen(
            QPen(colour, (item.figure == Primitive::Ring ? 1.2 : 2) * pen_, Qt::SolidLine, Qt::RoundCap));
        painter_.setBrush(Qt::NoBrush);
        switch (item.figure) {
        case Primitive::Line: // there may be thousands
            painter_.setPen(QPen(QColor(colour.red(), colour.green(), colour.blue(), 130), pen_));
            return painter_.drawLine(*from, to);
        case Primitive::Path:
            return painter_.drawLine(*from, to);
        case Primitive::Arrow:
            return paintArrow(*from, to, colour);
        case Primitive::Dot:
            return paintDot(*from, 2.8 * pen_, colour);
        case Primitive::Ring:
            return painter_.drawEllipse(*from, 2.4 * pen_, 2.4 * pen_);
        case Primitive::Circle:
            return paintLevelRing(toVector(item.from), distance(item.from, item.to), colour);
        case Primitive::Tile:
            return paintTile(item, colour);
        case Primitive::Bar:
            return paintBar(*from, item.fraction, colour);
        case Primitive::Label:
            const QString text = qs(layer.texts[item.text]);
            return paintText(*from - QPointF(painter_.fontMetrics().horizontalAdvance(text) / 2.0, 0), text);
        }
    }

    QPainter& painter_;
    const ViewState& viewState_;
    const ReplaySet& replays_;
    const Projection& projection_;
    qreal pen_;
    qreal em_;
    std::vector<QRectF> names_;
};

} // namespace

void paintAnnotations(QPainter& painter, const ViewState& viewState, const Projection& projection,
                      qreal pen) {
    Annotator annotator(painter, viewState, projection, pen);
    if (!viewState.selected.empty() && !viewState.live) {
        annotator.paintSelection();
    }
    annotator.paintMarkers();
    annotator.paintLayers();
    annotator.paintLocators();
    annotator.paintStates();
    annotator.paintKey();
    annotator.paintCaption();
    if (viewState.replays->runs().size() > 1) {
        annotator.paintLegend();
    } else if (viewState.replays->lead().hasTrail && viewState.replays->focus().poses.size() > 1) {
        annotator.paintSpeedScale();
    }
}

QString legendText(const ReplaySet& replays, std::size_t run) {
    QString text = QString("%1  %2").arg(QString::number(run + 1), replays.runs()[run].label);
    if (run == 0) {
        return text;
    }
    const std::optional<int> parting = replays.partingFrame(run);
    return text + (parting ? QObject::tr(", parts at %1").arg(*parting) : QObject::tr(", never parts"));
}

} // namespace tiltlab::ui
