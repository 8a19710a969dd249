#include "ui/figures/caption_layout.h"

#include <QtMath>

namespace tiltlab::ui {
namespace {

constexpr qreal slantedRoom = 11; // ems
constexpr qreal leastCellScale = 0.6;

TextBlock levelBlockOf(const Caption& caption, const Frame& frame, const PlotStyle& style) {
    const qreal length = std::abs(caption.degrees) == 90 ? frame.rect.height() : frame.rect.width();
    const qreal room = caption.room * length - (caption.slanted ? style.em() / 2 : 0);
    return {caption.text, style.font, {caption.room > 0 ? std::max(room, style.em()) : INFINITY}};
}

PlacedText slantedCaption(const Caption& caption, const Frame& frame, const PlotStyle& style) {
    // Steep enough for two lines to pass their neighbours.
    const qreal pitch = TextBlock::linePitch * style.em();
    const qreal slot = caption.room * frame.rect.width();
    const qreal degrees = slot * std::sin(qDegreesToRadians(40.0)) > 2 * pitch ? -40 : -90;
    const int lines = degrees == -40 ? 2 : std::clamp(static_cast<int>(slot / pitch), 1, 4);
    TextBlock block(caption.text, style.font, {slantedRoom * style.em(), lines, Qt::AlignRight});
    const qreal drop =
        style.em() * (0.4 + caption.distance * 1.1) + (degrees == -40 ? 0.4 : 0) * block.size().height();
    return {std::move(block),
            frame.toPage(caption.at) + QPointF(0, drop),
            {1, 0.5},
            {caption.text, caption.subject},
            degrees};
}

PlacedText captionToward(XY direction, const Caption& caption, const Frame& frame, const PlotStyle& style) {
    TextBlock block = levelBlockOf(caption, frame, style);
    const QSizeF size = block.size();
    const QPointF away(direction.x, -direction.y);
    // Turned text lies along an edge, and keeps clear by its height alone.
    const QPointF clearance = caption.degrees != 0
                                  ? away * size.height() / 2
                                  : QPointF(std::clamp(away.x() * 1.6, -1.0, 1.0) * size.width() / 2,
                                            std::clamp(away.y() * 1.3, -1.0, 1.0) * size.height() / 2);
    return {std::move(block),
            frame.toPage(caption.at) + clearance + away * style.em() * (0.15 + caption.distance * 1.1),
            {0.5, 0.5},
            {caption.text, caption.subject},
            caption.degrees};
}

/// Inside a frame it may go to any side of its place.
std::vector<XY> directionsOf(const Caption& caption, const Panel& panel) {
    const auto [x, y] = caption.away;
    if (!panel.framed) {
        return {caption.away};
    }
    return {caption.away, {-x, y}, {x, -y}, {-x, -y}, {1, 0}, {-1, 0}, {0, 1}, {0, -1}};
}

} // namespace

Drawing drawCaptions(const Panel& panel, const Frame& frame, const PlotStyle& style) {
    const bool crowded = std::ranges::any_of(panel.captions, [&](const Caption& caption) {
        return caption.slanted && !levelBlockOf(caption, frame, style).isWhole();
    });
    Drawing drawing;
    const auto isFree = [&](const PlacedText& text) {
        return std::ranges::none_of(drawing.texts,
                                    [&](const PlacedText& other) { return text.overlaps(other, 0); });
    };
    for (const Caption& caption : panel.captions) {
        if (caption.slanted && crowded) {
            drawing.add(slantedCaption(caption, frame, style));
        } else if (!caption.minor) {
            drawing.add(captionToward(caption.away, caption, frame, style));
        }
    }
    for (const Caption& caption : panel.captions) {
        const auto takesPlace = [&](XY direction) {
            PlacedText text = captionToward(direction, caption, frame, style);
            const bool fits = (!panel.framed || frame.rect.contains(text.bounds())) && isFree(text);
            if (fits) {
                drawing.add(std::move(text));
            }
            return fits;
        };
        // Those of a panel without a frame are its ticks, which may be thinned out.
        if (caption.minor && std::ranges::none_of(directionsOf(caption, panel), takesPlace) && panel.framed) {
            addOnce(drawing.warnings, "there is no room for the label " + quotedLabel({caption.text}));
        }
    }
    return drawing;
}

Drawing drawCellTexts(const Chart& chart, const Panel& panel, const Frame& frame, const PlotStyle& style) {
    if (panel.cellTexts.empty()) {
        return {};
    }
    const std::vector<Mark>& marks = panel.layers.back().marks;
    const QSizeF cell = frame.toPage(chart.pointsOf(marks.front())).boundingRect().size();
    const auto longest =
        std::ranges::max(panel.cellTexts, {}, [](const CellText& in) { return in.text.size(); });
    const QSizeF needed = TextBlock(longest.text, style.font).size();
    const qreal scale = std::min({0.9, 0.88 * cell.width() / needed.width(),
                                  (panel.framed ? 0.98 : 0.6) * cell.height() / needed.height()});
    if (scale < leastCellScale) {
        return {.warnings = {"the cells have no room for their numbers"}};
    }
    Drawing drawing;
    for (const auto& [index, text] : panel.cellTexts) {
        const Mark& mark = marks.at(index);
        drawing.add({{text, style.scaledFont(scale)}, frame.toPage(mark.at), {0.5, 0.5}, {text}});
        const QColor under = markColour(chart.key, panel.scale, mark.colour);
        const qreal luma = 0.299 * under.redF() + 0.587 * under.greenF() + 0.114 * under.blueF();
        drawing.texts.back().ink = luma > 0.5 ? Qt::black : Qt::white;
    }
    return drawing;
}

} // namespace tiltlab::ui
