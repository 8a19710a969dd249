#include "ui/figures/mark_painter.h"

#include "ui/base/colours.h"

#include <QPaintEngine>
#include <QPainter>
#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <numbers>
#include <unordered_set>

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

void fill(QPainter& painter, const QPolygonF& area, const QColor& colour, const PlotStyle& style) {
    painter.setPen(style.pen(colour, 0.7)); // or seams would show between cells
    painter.setBrush(colour);
    painter.drawConvexPolygon(area);
}

void hatch(QPainter& painter, const QPolygonF& area, const QColor& colour, int category,
           const PlotStyle& style) {
    constexpr double diagonal = std::numbers::sqrt2 / 2;
    constexpr std::array<QPointF, 4> directions{
        {{diagonal, diagonal}, {0, 1}, {diagonal, -diagonal}, {1, 0}}};
    if (category % 5 > 0) {
        painter.setPen(style.pen(mixed(colour, Qt::black, 0.24), 0.8));
        painter.drawLines(hatching(area, directions.at(category % 5 - 1), style.em() * 0.5));
    }
}

/// Without the points that lie within `spacing` of the one before. Both ends stay.
QPolygonF thinned(const QPolygonF& path, qreal spacing) {
    QPolygonF kept;
    for (const QPointF& point : path) {
        if (kept.isEmpty() || &point == &path.last() || (point - kept.last()).manhattanLength() > spacing) {
            kept.append(point);
        }
    }
    return kept;
}

class LayerPainter {
public:
    LayerPainter(QPainter& painter, const Chart& chart, const Panel& panel, const Frame& frame,
                 const PlotStyle& style, std::stop_token stop)
        : painter_(painter),
          chart_(chart),
          panel_(panel),
          frame_(frame),
          style_(style),
          stop_(std::move(stop)) {}

    void paint(const Layer& layer) {
        switch (layer.kind) {
        case LayerKind::Ground:
            return paintGround(layer);
        case LayerKind::Cells:
            return paintCells(layer);
        case LayerKind::Bars:
            paintCells(layer);
            return paintWhiskers(layer);
        case LayerKind::Boxes:
            return paintBoxes(layer);
        case LayerKind::Dots:
            return paintDots(layer);
        case LayerKind::Paths:
            return paintPaths(layer);
        case LayerKind::Line:
            return paintLinePoints(layer);
        }
    }

private:
    QColor colourOf(const Mark& mark) const { return markColour(chart_.key, panel_.scale, mark.colour); }
    bool inPixels() const { return painter_.paintEngine()->type() == QPaintEngine::Raster; }
    QPolygonF outlineOf(const Mark& mark) const { return frame_.toPage(chart_.pointsOf(mark)); }

    /// A tight range puts the corners of bars and boxes so far out that their hatching would fill the memory.
    QPolygonF nearPartOf(const Mark& mark) const {
        const QRectF& rect = frame_.rect;
        const QRectF near = rect.adjusted(-rect.width(), -rect.height(), rect.width(), rect.height());
        QPolygonF area = outlineOf(mark);
        for (QPointF& corner : area) {
            corner = {std::clamp(corner.x(), near.left(), near.right()),
                      std::clamp(corner.y(), near.top(), near.bottom())};
        }
        return area;
    }

    int categoryOf(const Mark& mark) const {
        return chart_.key.kind == KeyKind::Scale || std::isnan(mark.colour) ? 0
                                                                            : static_cast<int>(mark.colour);
    }

    void paintGround(const Layer& layer) {
        for (const Mark& mark : layer.marks) {
            fill(painter_, outlineOf(mark), mixed(style_.paper, style_.ink, 0.07 + 0.12 * mark.colour),
                 style_);
        }
    }

    void paintCells(const Layer& layer) {
        // Smoothing the edges of cells that are a few pixels wide only lets the paper shimmer through.
        const bool tiny =
            layer.kind == LayerKind::Cells && !layer.marks.empty() && inPixels() &&
            painter_.deviceTransform().mapRect(outlineOf(layer.marks.front()).boundingRect()).width() < 5;
        painter_.setRenderHint(QPainter::Antialiasing, !tiny);
        for (const Mark& mark : layer.marks) {
            painter_.setPen(tiny ? Qt::NoPen : style_.pen(colourOf(mark), 0.7));
            painter_.setBrush(colourOf(mark));
            painter_.drawConvexPolygon(nearPartOf(mark));
        }
        painter_.setRenderHint(QPainter::Antialiasing);
        for (const Mark& mark : layer.marks) {
            hatch(painter_, nearPartOf(mark), colourOf(mark), categoryOf(mark), style_);
        }
    }

    void paintBoxes(const Layer& layer) {
        for (const Mark& mark : layer.marks) {
            paintBox(painter_, nearPartOf(mark), colourOf(mark), categoryOf(mark), style_);
        }
    }

    void paintWhiskers(const Layer& layer) {
        painter_.setPen(style_.pen(style_.ink, 1.2));
        const QPointF cap(style_.em() * 0.25, 0);
        for (const Mark& mark : layer.marks) {
            if (const auto [low, high] = mark.estimation.interval; !std::isnan(low)) {
                const QPointF bottom = frame_.toPage({mark.at.x, low});
                const QPointF top = frame_.toPage({mark.at.x, high});
                painter_.drawLines(
                    QList<QLineF>{{bottom, top}, {bottom - cap, bottom + cap}, {top - cap, top + cap}});
            }
        }
    }

    /// Rare categories come last, so that the crowd does not bury them.
    std::vector<const Mark*> commonFirst(const Layer& layer, std::map<int, double>& counts) const {
        std::vector<const Mark*> marks;
        for (const Mark& mark : layer.marks) {
            marks.push_back(&mark);
            ++counts[categoryOf(mark)];
        }
        std::ranges::stable_sort(marks, {}, [&](const Mark* mark) { return -counts[categoryOf(*mark)]; });
        return marks;
    }

    void paintDots(const Layer& layer) {
        const qreal room = std::sqrt(frame_.rect.width() * frame_.rect.height() /
                                     static_cast<double>(layer.marks.size() + 1));
        const qreal radius = std::clamp(room * 0.3, style_.em() * 0.13, style_.em() * 0.3);
        std::map<int, double> counts;
        for (const Mark* mark : commonFirst(layer, counts)) {
            paintSymbol(painter_, frame_.toPage(mark->at), radius, colourOf(*mark), categoryOf(*mark));
        }
    }

    void paintPaths(const Layer& layer) {
        std::map<int, double> counts;
        std::unordered_set<std::size_t> written;
        for (int drawn = 0; const Mark* mark : commonFirst(layer, counts)) {
            if (stop_.stop_requested()) {
                return;
            }
            const int category = categoryOf(*mark);
            const bool crowded = counts[category] > 100;
            const double strength = std::clamp(5 / std::sqrt(counts[category]), 0.08, 1.0);
            QPen pen = pathPen(chart_.key, colourOf(*mark), category, style_);
            QColor colour = pen.color();
            colour.setAlphaF(static_cast<float>(strength));
            // Qt writes a translucent line into a PDF as the outline of each dash, a hundred times the size.
            pen.setColor(inPixels() ? colour : mixed(style_.paper, colour, 0.45 + 0.55 * strength));
            if (crowded) {
                pen.setWidthF(style_.hair * 0.5); // Qt draws lines of up to a pixel many times faster
            }
            if (pen.style() != Qt::SolidLine) {
                pen.setDashOffset(drawn++ % 7); // or the dashes of like paths would line up in stripes
            }
            painter_.setPen(pen);
            const QPolygonF path = thinned(outlineOf(*mark), (crowded ? 5 : 1) * style_.hair);
            if (!crowded || inPixels()) {
                painter_.drawPolyline(path);
            } else if (const QPolygon rough = path.toPolygon();
                       written.insert(qHashBits(rough.data(), rough.size() * sizeof(QPoint), colour.rgb()))
                           .second) {
                painter_.drawPolyline(rough); // whole numbers are short, and a twin would add nothing
            }
        }
    }

    /// Symbols where there is room for them, and on points that no line reaches.
    void paintLinePoints(const Layer& layer) {
        const std::vector<Mark>& marks = layer.marks;
        const bool roomy =
            !layer.steps && static_cast<double>(marks.size()) * style_.em() * 0.8 < frame_.rect.width();
        const auto drawn = [&](std::size_t i) { return i < marks.size() && !std::isnan(marks[i].at.y); };
        Layer alone;
        for (std::size_t i = 0; i < marks.size(); ++i) {
            const bool isAlone = !drawn(i - 1) && !drawn(i + 1);
            if (drawn(i) && (roomy || isAlone)) {
                paintSymbol(painter_, frame_.toPage(marks[i].at), style_.em() * (roomy ? 0.24 : 0.16),
                            colourOf(marks[i]), categoryOf(marks[i]));
            }
            if (drawn(i) && isAlone) {
                alone.marks.push_back(marks[i]);
            }
        }
        paintWhiskers(alone);
    }

    QPainter& painter_;
    const Chart& chart_;
    const Panel& panel_;
    const Frame& frame_;
    const PlotStyle& style_;
    std::stop_token stop_;
};

} // namespace

void paintMarks(QPainter& painter, const Chart& chart, const Panel& panel, const Frame& frame,
                const PlotStyle& style, const std::stop_token& stop) {
    painter.setRenderHint(QPainter::Antialiasing);
    LayerPainter layers(painter, chart, panel, frame, style, stop);
    for (const Layer& layer : panel.layers) {
        layers.paint(layer);
    }
}

void paintArea(QPainter& painter, const QPolygonF& area, const QColor& colour, int category,
               const PlotStyle& style) {
    fill(painter, area, colour, style);
    hatch(painter, area, colour, category, style);
}

void paintBox(QPainter& painter, const QPolygonF& area, const QColor& colour, int category,
              const PlotStyle& style) {
    paintArea(painter, area, mixed(colour, style.paper, 0.55), category, style);
    painter.setPen(style.pen(colour, 2));
    painter.setBrush(Qt::NoBrush);
    painter.drawPolygon(area);
}

void paintCounts(QPainter& painter, const Chart& chart, const Panel& panel, const QRectF& strip,
                 const PlotStyle& style) {
    std::int64_t most = 1;
    for (const Layer& layer : panel.layers) {
        for (const Mark& mark : layer.marks) {
            most = std::max(most, mark.estimation.n);
        }
    }
    const Frame frame{strip, {panel.x.min, 0}, {panel.x.max, static_cast<double>(most)}};
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.fillRect(strip, mixed(style.paper, style.ink, 0.05));
    painter.setPen(style.ink);
    painter.setFont(style.font);
    painter.drawText(strip.translated(-strip.width() - style.em() * 0.4, 0),
                     Qt::AlignRight | Qt::AlignVCenter | Qt::TextDontClip, QString("n ≤\n%1").arg(most));
    painter.setClipRect(strip.adjusted(0, -style.em(), 0, style.em()));
    for (const Layer& layer : panel.layers) {
        QPolygonF line;
        for (const Mark& mark : layer.marks) {
            line.append(frame.toPage({mark.at.x, static_cast<double>(mark.estimation.n)}));
            painter.setPen(style.linePen(chart.key, mark.colour));
        }
        painter.drawPolyline(line);
    }
    painter.restore();
}

void paintSymbol(QPainter& painter, QPointF centre, qreal radius, const QColor& colour, int category) {
    struct Polygon {
        int corners;
        double turn; ///< of the first corner, in half circles from the top
    };
    constexpr std::array<Polygon, 5> symbols{{{8, 0.125}, {3, 1}, {4, 0.25}, {3, 0}, {4, 0}}};
    const auto [corners, turn] = symbols.at(static_cast<std::size_t>(category) % symbols.size());
    QPolygonF outline;
    for (int corner = 0; corner < corners; ++corner) {
        const double angle = (turn + 2.0 * corner / corners) * std::numbers::pi;
        outline.append(centre + QPointF(std::sin(angle), -std::cos(angle)) * radius * (1 + 1.0 / corners));
    }
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.drawConvexPolygon(outline);
}

QPen pathPen(const Key& key, const QColor& colour, int category, const PlotStyle& style) {
    QPen pen = style.linePen(key, category);
    // The palest outcome is meant for areas, and would vanish as a thin line.
    pen.setColor(colour.lightness() > 190 && key.kind == KeyKind::Outcome ? colour.darker(150) : colour);
    pen.setWidthF(style.hair * 1.3);
    return pen;
}

} // namespace tiltlab::ui
