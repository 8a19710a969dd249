#include "ui/figures/mark_painter.h"

#include "ui/base/colours.h"
#include "ui/figures/clipping.h"
#include "ui/figures/mark_shapes.h"

#include <QPaintEngine>
#include <QPainter>
#include <algorithm>
#include <cmath>
#include <map>
#include <unordered_set>

namespace tiltlab::ui {
namespace {

using Height = double (*)(const Mark&);

/// A line's marks, in the runs between those that lack this height.
std::vector<std::span<const Mark>> stretchesOf(const Layer& layer, Height height) {
    const auto isGap = [height](const Mark& mark) { return std::isnan(height(mark)); };
    std::vector<std::span<const Mark>> stretches;
    for (auto first = std::ranges::find_if_not(layer.marks, isGap); first != layer.marks.end();) {
        const auto last = std::find_if(first, layer.marks.end(), isGap);
        stretches.emplace_back(first, last);
        first = std::find_if_not(last, layer.marks.end(), isGap);
    }
    return stretches;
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
            for (const Mark& mark : layer.marks) {
                paintWhiskers(mark, style_.pen(style_.ink, 1.2), 0.25);
            }
            return;
        case LayerKind::Boxes:
            return paintBoxes(layer);
        case LayerKind::Dots:
            return paintDots(layer);
        case LayerKind::Paths:
            return paintPaths(layer);
        case LayerKind::Line:
            paintLine(layer);
            return paintLinePoints(layer);
        }
    }

    void paintBand(const Layer& layer) {
        for (const std::span<const Mark> stretch :
             stretchesOf(layer, [](const Mark& mark) { return mark.estimation.interval.low; })) {
            QPolygonF band =
                courseOf(stretch, layer, [](const Mark& mark) { return mark.estimation.interval.low; });
            std::ranges::reverse(band);
            band += courseOf(stretch, layer, [](const Mark& mark) { return mark.estimation.interval.high; });
            QColor colour = colourOf(stretch.front());
            colour.setAlphaF(0.6F / static_cast<float>(std::max<std::size_t>(panel_.layers.size(),
                                                                             3))); // or many would be mud
            painter_.setPen(Qt::NoPen);
            painter_.setBrush(colour);
            painter_.drawPolygon(areaWithin(band, frame_.rect));
        }
    }

private:
    QColor colourOf(const Mark& mark) const { return markColour(chart_.key, panel_.scale, mark.colour); }
    bool inPixels() const { return painter_.paintEngine()->type() == QPaintEngine::Raster; }
    QPolygonF outlineOf(const Mark& mark) const { return frame_.toPage(chart_.pointsOf(mark)); }

    QPolygonF areaOf(const Mark& mark) const { return areaWithin(outlineOf(mark), frame_.rect); }
    int patternOf(const Mark& mark) const { return markPattern(chart_.key, mark.colour); }
    int hatchingOf(const Mark& mark) const { return chart_.hatched ? patternOf(mark) : 0; }

    int categoryOf(const Mark& mark) const {
        return chart_.key.kind == KeyKind::Scale || std::isnan(mark.colour) ? 0
                                                                            : static_cast<int>(mark.colour);
    }

    void drawWithin(const QPolygonF& path) {
        for (const QPolygonF& part : partsWithin(path, frame_.rect)) {
            painter_.drawPolyline(part);
        }
    }

    void paintSymbolOf(const Mark& mark, qreal radius, const QColor& colour) {
        if (const QPointF at = frame_.toPage(mark.at); isWithin(at, frame_.rect)) {
            paintSymbol(painter_, at, radius, colour, patternOf(mark));
        }
    }

    void paintGround(const Layer& layer) {
        for (const Mark& mark : layer.marks) {
            paintArea(painter_, areaOf(mark), mixed(style_.paper, style_.ink, 0.07 + 0.12 * mark.colour), 0,
                      style_);
        }
    }

    void paintCells(const Layer& layer) {
        // Smoothing the edges of cells that are a few pixels wide only lets the paper shimmer through.
        const bool tiny =
            layer.kind == LayerKind::Cells && !layer.marks.empty() && inPixels() &&
            painter_.deviceTransform().mapRect(outlineOf(layer.marks.front()).boundingRect()).width() < 5;
        painter_.setRenderHint(QPainter::Antialiasing, !tiny);
        const qreal seam = std::max(0.7, inPixels() ? 1 / painter_.deviceTransform().m11() / style_.hair : 0);
        // A colour at a time, since an SVG spells out its whole style at each change.
        std::map<QRgb, std::vector<const Mark*>> byColour;
        std::ranges::for_each(layer.marks,
                              [&](const Mark& mark) { byColour[colourOf(mark).rgb()].push_back(&mark); });
        for (const auto& [colour, marks] : byColour) {
            QPen pen = tiny ? Qt::NoPen : style_.pen(colour, seam);
            pen.setJoinStyle(Qt::BevelJoin); // round joins would cost more than all the rest
            painter_.setPen(pen);
            painter_.setBrush(QColor(colour));
            std::ranges::for_each(marks,
                                  [this](const Mark* mark) { painter_.drawConvexPolygon(areaOf(*mark)); });
        }
        painter_.setRenderHint(QPainter::Antialiasing);
        for (const Mark& mark : layer.marks) {
            if (hatchingOf(mark) > 0) {
                paintHatching(painter_, areaOf(mark), colourOf(mark), hatchingOf(mark), style_);
            }
        }
    }

    void paintBoxes(const Layer& layer) {
        for (const Mark& mark : layer.marks) {
            paintBox(painter_, areaOf(mark), colourOf(mark), hatchingOf(mark), style_);
        }
    }

    /// `cap` is half the width of their ends, in ems.
    void paintWhiskers(const Mark& mark, const QPen& pen, qreal cap) {
        const auto whisker = [&](XY from, XY to, QPointF aside) {
            if (std::isnan(from.x + from.y)) {
                return;
            }
            painter_.setPen(pen);
            const QList ends{frame_.toPage(from), frame_.toPage(to)};
            drawWithin(ends);
            for (const QPointF end : cap > 0 ? ends : QList<QPointF>()) {
                drawWithin(QList{end - aside * cap * style_.em(), end + aside * cap * style_.em()});
            }
        };
        whisker({mark.at.x, mark.estimation.interval.low}, {mark.at.x, mark.estimation.interval.high},
                {1, 0});
        whisker({mark.across.low, mark.at.y}, {mark.across.high, mark.at.y}, {0, 1});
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
        const qreal radius = std::clamp(room * 0.3, style_.em() * 0.13, style_.em() * 0.27);
        std::map<int, double> counts;
        std::vector<const Mark*> marks = commonFirst(layer, counts);
        std::ranges::stable_partition(marks, &Mark::faded);
        for (const Mark* mark : marks) {
            paintWhiskers(*mark,
                          style_.pen(mixed(colourOf(*mark), style_.paper, mark->faded ? 0.8 : 0.15),
                                     mark->faded ? 0.8 : 1.4),
                          0);
        }
        for (const Mark* mark : marks) {
            paintSymbolOf(*mark, (mark->faded ? 0.8 : 1) * radius,
                          mixed(colourOf(*mark), style_.paper, mark->faded ? 0.5 : 0));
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
                drawWithin(path);
                continue;
            }
            for (const QPolygonF& part : partsWithin(path, frame_.rect)) {
                if (const QPolygon rough = part.toPolygon();
                    written.insert(qHashBits(rough.data(), rough.size() * sizeof(QPoint), colour.rgb()))
                        .second) {
                    painter_.drawPolyline(rough); // whole numbers are short, and a twin would add nothing
                }
            }
        }
    }

    /// Through the marks, at this height of each.
    QPolygonF courseOf(std::span<const Mark> marks, const Layer& layer, Height height) const {
        QPolygonF course;
        for (const Mark& mark : marks) {
            const QPointF next = frame_.toPage({mark.at.x, height(mark)});
            if (layer.steps && !course.isEmpty()) {
                course.append({next.x(), course.last().y()});
            }
            course.append(next);
        }
        return course;
    }

    void paintLine(const Layer& layer) {
        const Height height = [](const Mark& mark) { return mark.at.y; };
        for (const std::span<const Mark> stretch : stretchesOf(layer, height)) {
            painter_.setPen(style_.linePen(chart_.key, stretch.front().colour));
            drawWithin(courseOf(stretch, layer, height));
            if (stretch.size() == 1) {
                paintWhiskers(stretch.front(), style_.pen(colourOf(stretch.front()), 1.2), 0.25);
                paintSymbolOf(stretch.front(), style_.em() * 0.16, colourOf(stretch.front()));
            }
        }
    }

    /// A symbol on each point where there is room. Otherwise a few, if there are lines to tell apart.
    void paintLinePoints(const Layer& layer) {
        constexpr int staggers = 4;
        const bool roomy =
            !layer.steps && static_cast<double>(layer.marks.size()) * style_.em() * 0.8 < frame_.rect.width();
        if (layer.marks.empty() || (!roomy && chart_.key.categories.empty())) {
            return;
        }
        const qreal spacing = roomy ? 0 : 4 * style_.em();
        qreal next =
            frame_.rect.left() + spacing * (patternOf(layer.marks.front()) % staggers + 1) / staggers;
        for (const Mark& mark : layer.marks) {
            if (const qreal x = frame_.toPage(mark.at).x(); !std::isnan(mark.at.y) && (roomy || x >= next)) {
                paintSymbolOf(mark, style_.em() * 0.22, colourOf(mark));
                next = x + spacing;
            }
        }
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
        if (layer.kind == LayerKind::Line) {
            layers.paintBand(layer); // under every line
        }
    }
    for (const Layer& layer : panel.layers) {
        layers.paint(layer);
    }
}

} // namespace tiltlab::ui
