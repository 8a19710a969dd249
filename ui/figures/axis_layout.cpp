#include "ui/figures/axis_layout.h"

#include "ui/figures/ticks.h"

#include <fmt/core.h>

#include <QtMath>

namespace tiltlab::ui {
namespace {

// In ems.
constexpr qreal tickLength = 0.3;
constexpr qreal tickPadding = 0.2;
constexpr qreal wordGap = 0.5;
constexpr qreal longestSlanted = 10; // past which a name would push its panel far to the right

constexpr qreal slant = -45;
constexpr std::array fontScales{1.0, 0.86, 0.73};
constexpr int mostNameLines = 4;

/// One way to write an axis's ticks.
struct Lettering {
    qreal scale = 1;
    qreal degrees = 0;
    TextRoom room;
};

class AxisLayout {
public:
    AxisLayout(const ChartAxis& axis, const AxisPlace& place, const PlotStyle& style)
        : axis_(axis),
          place_(place),
          style_(style),
          isLevel_(place.edge == Qt::BottomEdge),
          length_(isLevel_ ? place.frame.width() : place.frame.height()),
          ticks_(axis.ticks) {}

    Drawing draw() {
        const Lettering lettering = axis_.named ? fitNames() : fitNumbers();
        const QRectF& frame = place_.frame;
        const qreal side = place_.edge == Qt::RightEdge ? 1 : -1;
        const QPointF out = (isLevel_ ? QPointF(0, 1) : QPointF(side, 0)) * style_.em();
        const QPointF across = isLevel_ ? QPointF(0, -frame.height()) : QPointF(frame.width(), 0);
        QPointF anchor = isLevel_ && lettering.degrees == 0 ? QPointF(0.5, 0) : QPointF((1 - side) / 2, 0.5);
        drawing_.lines.append({pointAt(0), pointAt(1)});
        for (const Tick& tick : ticks_) {
            const QPointF at = pointAt(fractionAlong(axis_, tick.at));
            drawing_.lines.append({at, at + out * tickLength});
            if (axis_.ticks.empty()) {
                drawing_.gridLines.append({at, at + across});
            }
            if (place_.labelled) {
                TextBlock block = blockOf(tick, lettering);
                // A slanted name's upper corner must clear the axis.
                const qreal drop = lettering.degrees == slant ? 0.3 * block.size().height() : 0;
                drawing_.add({std::move(block), at + out * (tickLength + tickPadding) + QPointF(0, drop),
                              anchor, tick.label, lettering.degrees});
            }
        }
        return std::move(drawing_);
    }

private:
    QPointF pointAt(double fraction) const {
        const QRectF& frame = place_.frame;
        return isLevel_ ? QPointF(frame.left() + fraction * length_, frame.bottom())
                        : QPointF(place_.edge == Qt::RightEdge ? frame.right() : frame.left(),
                                  frame.bottom() - fraction * length_);
    }

    TextBlock blockOf(const Tick& tick, const Lettering& lettering) const {
        return {tick.label.text, style_.scaledFont(lettering.scale), lettering.room};
    }

    /// The least distance between two ticks.
    qreal slot() const {
        qreal least = length_;
        for (std::size_t i = 1; i < ticks_.size(); ++i) {
            least = std::min(least, length_ * std::abs(fractionAlong(axis_, ticks_[i].at) -
                                                       fractionAlong(axis_, ticks_[i - 1].at)));
        }
        return std::max(least, 1e-3);
    }

    void thinOut(qreal needed) {
        const auto every = static_cast<std::size_t>(std::ceil(needed / slot() - 1e-9));
        std::erase_if(ticks_, [every, index = std::size_t{0}](const Tick& /*tick*/) mutable {
            return index++ % every != 0;
        });
    }

    /// The room along the axis that the widest number takes.
    qreal roomOfNumbers() const {
        qreal room = 1.2 * style_.em();
        for (const Tick& tick : isLevel_ ? ticks_ : std::vector<Tick>()) {
            room = std::max(room, blockOf(tick, {}).size().width() + wordGap * style_.em());
        }
        return room;
    }

    Lettering fitNumbers() {
        constexpr int attempts = 4;
        double wanted = length_ / ((isLevel_ ? 2.8 : 2) * style_.em());
        for (int attempt = 0; axis_.ticks.empty() && attempt < attempts; ++attempt, wanted *= 0.7) {
            ticks_ = roundTicks(axis_, wanted);
            if (roomOfNumbers() <= slot()) {
                break;
            }
        }
        thinOut(roomOfNumbers());
        return {};
    }

    /// Names that stand side by side at this angle to the axis.
    Lettering stacked(qreal scale, qreal degrees) const {
        const qreal sine = degrees == slant ? std::sin(qDegreesToRadians(-slant)) : 1;
        const qreal pitch = TextBlock::linePitch * style_.scaledFont(scale).pixelSize();
        return {
            scale,
            degrees,
            {degrees == slant ? std::min(place_.reach, longestSlanted * style_.em()) : place_.reach,
             std::min(static_cast<int>(slot() * sine / pitch + 0.02), degrees == slant ? 1 : mostNameLines),
             Qt::AlignRight}};
    }

    Lettering fitNames() {
        const qreal turn = isLevel_ ? -90 : 0;
        std::vector<Lettering> ways;
        for (const qreal scale : fontScales) {
            if (isLevel_) {
                ways.push_back({scale, 0, {slot() - wordGap * style_.em(), 3}});
                ways.push_back(stacked(scale, slant));
            }
            ways.push_back(stacked(scale, turn));
        }
        for (const bool mayBreakWords : {false, true}) {
            for (const Lettering& way : ways) {
                const auto fits = [&](const Tick& tick) {
                    const TextBlock block = blockOf(tick, way);
                    return block.isWhole() || (mayBreakWords && way.degrees == turn && !block.isShortened());
                };
                if (way.room.lines > 0 && way.room.width > 0 && std::ranges::all_of(ticks_, fits)) {
                    return way;
                }
            }
        }
        thinOut(TextBlock::linePitch * style_.scaledFont(fontScales.back()).pixelSize());
        if (ticks_.size() < axis_.ticks.size() && place_.labelled) {
            drawing_.warnings.push_back(fmt::format("an axis has room for only {} of its {} names",
                                                    ticks_.size(), axis_.ticks.size()));
        }
        Lettering last = stacked(fontScales.back(), turn);
        last.room.lines = std::max(last.room.lines, 1);
        return last;
    }

    const ChartAxis& axis_;
    const AxisPlace& place_;
    const PlotStyle& style_;
    bool isLevel_;
    qreal length_;
    std::vector<Tick> ticks_;
    Drawing drawing_;
};

} // namespace

Drawing drawAxis(const ChartAxis& axis, const AxisPlace& place, const PlotStyle& style) {
    return AxisLayout(axis, place, style).draw();
}

int linesOfNames(const ChartAxis& axis, qreal reach, const PlotStyle& style) {
    int most = 1;
    for (const Tick& tick : axis.ticks) {
        most = std::max(most, TextBlock(tick.label.text, style.font, {reach, mostNameLines}).lines());
    }
    return most;
}

} // namespace tiltlab::ui
