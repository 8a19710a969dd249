#include "ui/figures/mark_shapes.h"

#include "ui/base/colours.h"

#include <QPainter>
#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace tiltlab::ui {
namespace {

/// The parts within a convex area of parallel lines that cross the whole page, so that those of neighbouring
/// cells join up. A brush's pattern would become a bitmap in a PDF.
QList<QLineF> hatching(const QPolygonF& area, QPointF across, qreal spacing) {
    const auto level = [&](QPointF point) { return QPointF::dotProduct(point, across) / spacing; };
    const auto [first, last] = std::ranges::minmax(area, {}, level);
    QList<QLineF> lines;
    for (auto line = static_cast<int>(std::ceil(level(first))); line < level(last); ++line) {
        QPolygonF ends;
        for (qsizetype i = 0; i < area.size(); ++i) {
            const QPointF from = area[i];
            const QPointF to = area[(i + 1) % area.size()];
            if ((level(from) <= line) != (level(to) <= line)) {
                ends.append(from + (to - from) * (line - level(from)) / (level(to) - level(from)));
            }
        }
        if (ends.size() == 2) {
            lines.append({ends[0], ends[1]});
        }
    }
    return lines;
}

} // namespace

void paintHatching(QPainter& painter, const QPolygonF& area, const QColor& colour, int pattern,
                   const PlotStyle& style) {
    constexpr double diagonal = std::numbers::sqrt2 / 2;
    constexpr QPointF rising(diagonal, diagonal);
    constexpr QPointF falling(diagonal, -diagonal);
    static const QList<QList<QPointF>> directions{{},       {rising},          {{0, 1}},        {falling},
                                                  {{1, 0}}, {rising, falling}, {{0, 1}, {1, 0}}};
    for (const QPointF across : area.isEmpty() ? QList<QPointF>() : directions[pattern % directions.size()]) {
        painter.setPen(style.pen(mixed(colour, Qt::black, 0.24), 0.8));
        painter.drawLines(hatching(area, across, style.em() * 0.5));
    }
}

void paintArea(QPainter& painter, const QPolygonF& area, const QColor& colour, int pattern,
               const PlotStyle& style) {
    painter.setPen(style.pen(colour, 0.7)); // or seams would show between cells
    painter.setBrush(colour);
    painter.drawConvexPolygon(area);
    paintHatching(painter, area, colour, pattern, style);
}

void paintBox(QPainter& painter, const QPolygonF& area, const QColor& colour, int pattern,
              const PlotStyle& style) {
    paintArea(painter, area, mixed(colour, style.paper, 0.55), pattern, style);
    painter.setPen(style.pen(colour, 2));
    painter.setBrush(Qt::NoBrush);
    painter.drawPolygon(area);
}

void paintSymbol(QPainter& painter, QPointF centre, qreal radius, const QColor& colour, int pattern) {
    struct Polygon {
        int corners;
        double turn;      ///< of the first corner, in half circles from the top
        double waist = 1; ///< of a star: the distance of every second corner
    };
    // Seven, so that with the six dashes no two lines are alike.
    constexpr std::array<Polygon, 7> symbols{
        {{12, 0}, {3, 0}, {4, 0.25}, {4, 0}, {3, 1}, {10, 0, 0.45}, {8, 0.25, 0.4}}};
    const auto [corners, turn, waist] = symbols.at(static_cast<std::size_t>(pattern) % symbols.size());
    const qreal outer = radius * (waist < 1 ? 1.6 : 0.9 + 1.4 / corners);
    QPolygonF outline;
    for (int corner = 0; corner < corners; ++corner) {
        const double angle = (turn + 2.0 * corner / corners) * std::numbers::pi;
        outline.append(centre +
                       QPointF(std::sin(angle), -std::cos(angle)) * outer * (corner % 2 == 0 ? 1 : waist));
    }
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.drawPolygon(outline);
}

QPen pathPen(const Key& key, const QColor& colour, double category, const PlotStyle& style) {
    QPen pen = style.linePen(key, category);
    // The palest outcome is meant for areas, and would vanish as a thin line.
    pen.setColor(colour.lightness() > 190 && key.kind == KeyKind::Outcome ? colour.darker(150) : colour);
    pen.setWidthF(style.hair * 1.3);
    return pen;
}

} // namespace tiltlab::ui
