#include "ui/scene/annotations.h"

#include "ui/base/colours.h"
#include "ui/base/strings.h"
#include "ui/scene/overlay_painter.h"

#include <QObject>
#include <QPainter>
#include <ranges>

namespace tiltlab::ui {
namespace {

class Annotator {
public:
    Annotator(OverlayPainter& overlay, QPainter& painter, const ViewState& viewState,
              const Projection& projection, qreal pen)
        : overlay_(overlay),
          painter_(painter),
          viewState_(viewState),
          replays_(*viewState.replays),
          projection_(projection),
          pen_(pen),
          em_(painter.fontMetrics().height()) {}

    void paintMarkers() {
        const Scene& scene = viewState_.recording().scene;
        const bool fewDevices = std::ranges::count(scene, Purpose::Device, &Shape::purpose) <= 8;
        for (const Shape& shape : scene) {
            if (shape.purpose == Purpose::Pickup && viewState_.frame <= shape.lastFrame) {
                overlay_.at(toVector(shape.position), [&](QPointF at) {
                    overlay_.dot(
                        at,
                        std::max(shape.radius * projection_.scaleAt(toVector(shape.position)), 1.5 * pen_),
                        shape.colour);
                });
            }
            if (shape.purpose == Purpose::Start) {
                overlay_.levelRing(toVector(shape.position) - QVector3D(0, 0, shape.radius), 2 * shape.radius,
                                   mixed(viewState_.ink(), viewState_.ground(), 0.3));
            }
            if (shape.purpose == Purpose::Start || shape.purpose == Purpose::Goal ||
                (shape.purpose == Purpose::Device && fewDevices)) {
                paintName(shape);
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
            if (at && replays_.runs().size() > 1 && !viewState_.live) {
                overlay_.label(*at + QPointF(1, -1) * (std::max(radius, 7 * pen_) * 0.8),
                               QString::number(run + 1));
            }
        }
    }

    /// In the lower left corner.
    void paintStates() {
        QPointF at(em_ * 0.6, projection_.size.height() - em_ * 0.6);
        for (const StateLine& line : viewState_.recording().states | std::views::reverse) {
            if (const std::string state = line.at(viewState_.frame); !state.empty()) {
                overlay_.text(at, qs(line.name + ": " + state));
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
            overlay_.text(left, text);
            const QPointF end = left - QPointF(0.4, 0.28) * em_;
            const QColor colour = seriesColour(layer.colour);
            painter_.setPen(QPen(colour, (isProbes ? 1.2 : 2) * pen_));
            painter_.setBrush(Qt::NoBrush);
            if (has(Primitive::Ring)) {
                painter_.drawEllipse(end - QPointF(3 * pen_, 0), 2.4 * pen_, 2.4 * pen_);
            }
            if (isProbes) {
                overlay_.dot(end - QPointF(0.9 * em_, 0), 2.8 * pen_, colour);
            } else {
                painter_.drawLine(end - QPointF(1.2 * em_, 0), end - QPointF(3 * pen_, 0));
                overlay_.arrowhead(end - QPointF(1.2 * em_, 0), end - QPointF(2 * pen_, 0), colour);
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
                overlay_.text(at - QPointF(painter_.fontMetrics().horizontalAdvance(text), 0), text);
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
        overlay_.text(bar.bottomLeft() + QPointF(0, em_),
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
            overlay_.dot(at, em_ * 0.28, runColour(run));
            overlay_.text(at + QPointF(0.55, 0.28) * em_,
                          painter_.fontMetrics().elidedText(viewState_.live ? replays_.runs()[run].label
                                                                            : legendText(replays_, run),
                                                            Qt::ElideMiddle, qRound(width - 1.6 * em_)));
        }
    }

private:
    void paintName(const Shape& shape) {
        const QVector3D centre = toVector(shape.position);
        overlay_.at(centre, [&](QPointF at) {
            const QString name = qs(shape.name);
            const qreal clear =
                (shape.purpose == Purpose::Start ? 2 : 1) * shape.radius * projection_.scaleAt(centre) +
                em_ * 0.5;
            const qreal width = painter_.fontMetrics().horizontalAdvance(name);
            const bool fits = at.x() + clear + width < projection_.size.width();
            overlay_.label(at + QPointF(fits ? clear : -clear - width, em_ * 0.3), name);
        });
    }

    OverlayPainter& overlay_;
    QPainter& painter_;
    const ViewState& viewState_;
    const ReplaySet& replays_;
    const Projection& projection_;
    qreal pen_;
    qreal em_;
};

} // namespace

std::vector<QRectF> paintAnnotations(QPainter& painter, const ViewState& viewState,
                                     const Projection& projection, const DepthBuffer& depths, qreal pen) {
    OverlayPainter overlay(painter, viewState, projection, depths, pen);
    for (const Guide& guide : viewState.guides) {
        for (std::size_t end = 1; end < guide.points.size(); ++end) {
            overlay.line(guide.points[end - 1], guide.points[end],
                         QPen(guide.colour, guide.width * pen, Qt::SolidLine, Qt::RoundCap),
                         guide.opacityWhereHidden);
        }
    }
    Annotator annotator(overlay, painter, viewState, projection, pen);
    annotator.paintMarkers();
    overlay.layers();
    annotator.paintLocators();
    annotator.paintStates();
    annotator.paintKey();
    annotator.paintCaption();
    if (viewState.replays->runs().size() > 1) {
        annotator.paintLegend();
    } else if (!viewState.live && viewState.replays->lead().hasTrail &&
               viewState.replays->focus().poses.size() > 1) {
        annotator.paintSpeedScale();
    }
    return overlay.labels();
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
