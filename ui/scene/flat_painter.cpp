#include "ui/scene/flat_painter.h"

#include "ui/base/colours.h"

#include <QPainter>
#include <algorithm>

namespace tiltlab::ui {
namespace {

/// Far triangles first, shaded by their height and slope.
void paintGround(QPainter& painter, const ViewState& viewState, const Projection& projection) {
    struct Facet {
        std::array<QVector3D, 3> corners;
        Colour colour;
        float height;
    };
    std::vector<Facet> facets;
    const auto add = [&](const Shape& shape, const Pose& pose) {
        for (std::size_t i = 0; shape.mesh && i < shape.mesh->size(); ++i) {
            const auto& [a, b, c] = (*shape.mesh)[i];
            const std::array corners{placed(pose, a), placed(pose, b), placed(pose, c)};
            facets.push_back({corners, shape.colours ? (*shape.colours)[i] : noColour,
                              (corners[0] + corners[1] + corners[2]).z() / 3});
        }
    };
    std::ranges::for_each(viewState.recording().scene, [&](const Shape& shape) { add(shape, {}); });
    for (const Motion& motion : viewState.recording().motions) {
        if (motion.isShownAt(viewState.frame)) {
            add(motion.shape, motion.at(viewState.frame));
        }
    }
    std::ranges::stable_sort(facets, {}, &Facet::height);

    const Bounds& bounds = viewState.replays->bounds();
    for (const auto& [corners, own, height] : facets) {
        QPolygonF outline;
        for (const QVector3D corner : corners) {
            outline.append(projection.toPicture(corner).value_or(QPointF()));
        }
        const float steep = 1 - std::abs(QVector3D::normal(corners[0], corners[1], corners[2]).z());
        const float low =
            std::clamp((bounds.max.z - height) / std::max(bounds.max.z - bounds.min.z, 1e-3F), 0.0F, 1.0F);
        const QColor colour = mixed(own == noColour ? viewState.ground() : QColor(own), Qt::black,
                                    0.16 * low + 0.35 * std::sqrt(std::max(steep, 0.0F)));
        painter.setPen(colour);
        painter.setBrush(colour);
        painter.drawConvexPolygon(outline);
    }
}

void paintDisc(QPainter& painter, const Projection& projection, Point centre, float radius,
               const QColor& colour, qreal least) {
    const qreal size = std::max(radius * projection.scaleAt(toVector(centre)), least);
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.drawEllipse(projection.toPicture(toVector(centre)).value_or(QPointF(-1e4, 0)), size, size);
}

} // namespace

void paintFlat(QPainter& painter, const ViewState& viewState, const Projection& projection, qreal pen) {
    const ReplaySet& replays = *viewState.replays;
    painter.setRenderHint(QPainter::Antialiasing);
    painter.fillRect(QRectF({}, projection.size), viewState.sky());
    paintGround(painter, viewState, projection);
    for (const Shape& shape : replays.lead().scene) {
        if (shape.purpose == Purpose::Goal || shape.purpose == Purpose::Device) {
            paintDisc(painter, projection, shape.position, shape.radius,
                      shape.colour == noColour ? seriesColour(2) : QColor(shape.colour), 3 * pen);
        }
    }
    for (std::size_t run = replays.runs().size(); run-- > 0;) {
        const std::vector<TrailPoint>& trail = replays.trail(run);
        for (std::size_t i = 1; i < trail.size() && trail[i].frame <= viewState.frame; ++i) {
            const std::optional<QPointF> from = projection.toPicture(trail[i - 1].position);
            if (const std::optional<QPointF> to = projection.toPicture(trail[i].position); from && to) {
                painter.setPen(QPen(trail[i].colour, 2.5 * pen, Qt::SolidLine, Qt::SquareCap));
                painter.drawLine(*from, *to);
            }
        }
        for (const Motion& motion : viewState.recording(run).motions) {
            const bool shown = motion.isShownAt(viewState.frame) && !motion.shape.mesh &&
                               (run == 0 || &motion == viewState.recording(run).motions.data());
            if (motion.shape.purpose == Purpose::Actor && shown) {
                paintDisc(painter, projection, motion.at(viewState.frame).position,
                          motion.sizeAt(viewState.frame) * motion.shape.radius,
                          actorColour(motion.shape, run), 3 * pen);
            }
        }
    }
}

QImage stageThumbnail(const Scene& scene, QSize size, bool dark) {
    Recording still{.scene = scene};
    const auto start = std::ranges::find(scene, Purpose::Start, &Shape::purpose);
    const Shape& ball = start != scene.end() ? *start : scene.front();
    still.motions.push_back({ball, 0, {{ball.position}}});
    const ViewState viewState{
        .replays = std::make_shared<ReplaySet>(std::vector<RunReplay>{{{}, std::move(still)}}), .dark = dark};
    QImage picture(size, QImage::Format_RGB32);
    QPainter painter(&picture);
    paintFlat(painter, viewState, Projection(viewState, size), size.height() / 100.0);
    return picture;
}

} // namespace tiltlab::ui
