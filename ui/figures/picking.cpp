#include "ui/figures/picking.h"

#include <QLineF>
#include <QPolygonF>
#include <algorithm>
#include <cmath>

namespace tiltlab::ui {
namespace {

template <class Visit>
void forEachMark(const Picker& picker, Visit visit) {
    for (std::size_t panel = 0; panel < picker.frames.size(); ++panel) {
        for (const Layer& layer : picker.chart.panels[panel].layers) {
            for (const Mark& mark : layer.marks) {
                if (mark.rows.count > 0 && !std::isnan(mark.at.y)) {
                    visit(Hit{panel, layer.kind, &mark});
                }
            }
        }
    }
}

/// The mark with the least cost under `limit`. Of equals it is the last, which is painted on top.
template <class Cost>
std::optional<Hit> cheapest(const Picker& picker, qreal limit, Cost cost) {
    std::optional<Hit> best;
    forEachMark(picker, [&](const Hit& hit) {
        if (const qreal own = cost(hit); own <= limit) {
            limit = own;
            best = hit;
        }
    });
    return best;
}

qreal distanceToPath(QPointF point, std::span<const XY> path, const Frame& frame) {
    qreal least = INFINITY;
    QPointF from = frame.toPage(path.front());
    for (const XY next : path) {
        const QPointF along = frame.toPage(next) - from;
        const qreal fraction =
            QPointF::dotProduct(point - from, along) / std::max(QPointF::dotProduct(along, along), 1e-9);
        const QPointF miss = from + along * std::clamp(fraction, 0.0, 1.0) - point;
        least = std::min(least, QPointF::dotProduct(miss, miss));
        from += along;
    }
    return std::sqrt(least);
}

} // namespace

std::optional<Hit> Picker::at(QPointF point, qreal reach) const {
    return cheapest(*this, reach, [&](const Hit& hit) -> qreal {
        if (!frames[hit.panel].rect.adjusted(-reach, -reach, reach, reach).contains(point)) {
            return INFINITY;
        }
        if (hit.kind == LayerKind::Paths) {
            return distanceToPath(point, chart.pointsOf(*hit.mark), frames[hit.panel]);
        }
        const bool isArea = hit.mark->points.count > 0;
        return isArea && outlineOf(hit).containsPoint(point, Qt::OddEvenFill)
                   ? 0
                   : QLineF(point, centreOf(hit)).length();
    });
}

Rows Picker::inside(const QPolygonF& lasso) const {
    const QRectF box = lasso.boundingRect();
    const auto caught = [&](QPointF point) {
        return box.contains(point) && lasso.containsPoint(point, Qt::OddEvenFill);
    };
    Rows rows;
    forEachMark(*this, [&](const Hit& hit) {
        if (hit.kind == LayerKind::Paths ? std::ranges::any_of(outlineOf(hit), caught)
                                         : caught(centreOf(hit))) {
            std::ranges::copy(chart.rowsOf(*hit.mark), std::back_inserter(rows));
        }
    });
    std::ranges::sort(rows);
    rows.erase(std::ranges::unique(rows).begin(), rows.end());
    return rows;
}

std::optional<Hit> Picker::beside(const Hit& from, QPointF direction) const {
    constexpr qreal otherPanel = 1e6;
    return cheapest(*this, 2 * otherPanel, [&](const Hit& hit) -> qreal {
        const QPointF step = centreOf(hit) - centreOf(from);
        const qreal ahead = QPointF::dotProduct(step, direction);
        const qreal aside = std::abs(step.x() * direction.y() - step.y() * direction.x());
        return ahead < 1e-6 ? INFINITY : ahead + 2 * aside + (hit.panel == from.panel ? 0 : otherPanel);
    });
}

std::vector<Hit> Picker::holding(const Rows& rows) const {
    std::vector<Hit> hits;
    forEachMark(*this, [&](const Hit& hit) {
        const std::span<const Row> own = chart.rowsOf(*hit.mark);
        if (std::ranges::any_of(rows, [&](Row row) { return std::ranges::binary_search(own, row); })) {
            hits.push_back(hit);
        }
    });
    return hits;
}

std::vector<Hit> Picker::all() const {
    std::vector<Hit> hits;
    forEachMark(*this, [&](const Hit& hit) { hits.push_back(hit); });
    return hits;
}

std::optional<Hit> Picker::first() const {
    return cheapest(*this, INFINITY, [&](const Hit& hit) {
        return QLineF(centreOf(hit), frames.front().rect.center()).length();
    });
}

} // namespace tiltlab::ui
