#include "ui/editor/rolling/dimensions.h"

#include "ui/base/colours.h"
#include "ui/base/strings.h"

namespace tiltlab::ui {
namespace {

/// The four edges of its box that run along an axis.
std::vector<Gap> edgesAlong(const PlacedPart& part, int axis) {
    std::vector<Gap> edges;
    for (unsigned corner = 0; corner < 8; ++corner) {
        if (const unsigned other = corner | 1U << static_cast<unsigned>(axis); other != corner) {
            edges.push_back({part.frame * part.box.corner(static_cast<Box::CornerType>(corner)),
                             part.frame * part.box.corner(static_cast<Box::CornerType>(other))});
        }
    }
    return edges;
}

std::optional<Gap> gapBetween(const Box& own, const Box& other, int axis, bool isHigh) {
    constexpr double touching = 1e-4;
    constexpr double storey = 3; // m; bodies further above or below each other are no neighbours
    const Box shared = own.intersection(other);
    for (const int across : {(axis + 1) % 3, (axis + 2) % 3}) {
        if (shared.sizes()[across] < (across == 2 ? -storey : touching)) {
            return std::nullopt;
        }
    }
    Gap gap{shared.center(), shared.center()};
    gap.from.z() = gap.to.z() = own.max().z();
    gap.from[axis] = (isHigh ? own.max() : own.min())[axis];
    gap.to[axis] = (isHigh ? other.min() : other.max())[axis];
    return (gap.to - gap.from)[axis] * (isHigh ? 1 : -1) > -touching ? std::optional(gap) : std::nullopt;
}

} // namespace

std::vector<Gap> gapsAround(const PlacedPart& part, const PlacedStage& stage) {
    const auto lengthOf = [](const Gap& gap) { return (gap.to - gap.from).norm(); };
    std::vector<Gap> gaps;
    for (const auto& [axis, isHigh] : {std::pair(0, false), {0, true}, {1, false}, {1, true}, {2, false}}) {
        std::optional<Gap> nearest;
        for (const PlacedPart& other : stage.parts) {
            if (other.role == PlacedPart::Role::Body && other.path != part.spec.path &&
                (part.role != PlacedPart::Role::Stop || other.path[1] != part.path[1])) {
                const std::optional<Gap> gap = gapBetween(part.bounds(), other.bounds(), axis, isHigh);
                nearest = gap && (!nearest || lengthOf(*gap) < lengthOf(*nearest)) ? gap : nearest;
            }
        }
        if (nearest && lengthOf(*nearest) > 1e-3) {
            gaps.push_back(*nearest);
        }
    }
    return gaps;
}

void paintOutline(OverlayPainter& overlay, const PlacedPart& part, const QPen& pen) {
    for (int axis = 0; axis < 3; ++axis) {
        for (const auto& [from, to] : edgesAlong(part, axis)) {
            overlay.line(toVector3D(from), toVector3D(to), pen);
        }
    }
}

void paintDimensions(OverlayPainter& overlay, const PlacedPart& part, const PlacedStage& stage,
                     const Projection& projection) {
    const auto label = [&](const Gap& span, const QString& words, qreal share) {
        const QString length = qs(toText(tidied(std::round((span.to - span.from).norm() * 1000) / 1000)));
        overlay.at(toVector3D(span.from + share * (span.to - span.from)),
                   [&](QPointF at) { overlay.label(at + QPointF(8, 16), words.arg(length)); });
    };
    for (const Gap& gap : gapsAround(part, stage)) {
        overlay.line(toVector3D(gap.from), toVector3D(gap.to),
                     QPen(seriesColour(4), 3, Qt::SolidLine, Qt::FlatCap));
        label(gap, QObject::tr("gap %1 m"), 0.5);
    }
    for (int axis = 0; axis < 3 && part.role == PlacedPart::Role::Body; ++axis) {
        const Gap nearest = std::ranges::min(edgesAlong(part, axis), {}, [&](const Gap& edge) {
            return toVec3(projection.up - projection.right / 4).dot(edge.from + edge.to);
        });
        label(nearest, QChar('X' + axis) + QString(" %1 m"), 0.3); // clear of the knob in the middle
    }
}

} // namespace tiltlab::ui
