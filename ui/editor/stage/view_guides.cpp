#include "ui/editor/stage/view_guides.h"

#include "ui/editor/stage/table_form.h"

#include <QPainter>

namespace tiltlab::ui {

std::vector<Guide> gridAbout(const Bounds& stage, CameraMode mode) {
    constexpr float mostLines = 120;
    const int normal = std::map<CameraMode, int>{{CameraMode::Front, -1}, {CameraMode::Side, -2}}[mode] + 2;
    const float extent = (toVector(stage.max) - toVector(stage.min)).length();
    const float step = std::pow(10.0F, std::ceil(std::log10(std::max(extent, 1.0F) / mostLines)));
    QVector3D low;
    QVector3D high;
    for (int axis = 0; axis < 3; ++axis) {
        low[axis] = (std::floor(toVector(stage.min)[axis] / step) - 4) * step;
        high[axis] = (std::ceil(toVector(stage.max)[axis] / step) + 4) * step;
    }
    low[normal] = high[normal] = std::array{low.x(), high.y(), 0.0F}.at(normal);

    std::vector<Guide> lines;
    for (const int side : {1, 2}) {
        const int across = (normal + side) % 3;
        for (int line = qRound(low[across] / step); line <= qRound(high[across] / step); ++line) {
            Guide guide{{low, high}, line == 0 ? axisColour(3 - normal - across) : QColor(128, 136, 148)};
            guide.points[0][across] = guide.points[1][across] = static_cast<float>(line) * step;
            guide.colour.setAlpha(line % 10 == 0 ? 130 : 50);
            lines.push_back(std::move(guide));
        }
    }
    return lines;
}

void paintAxes(QPainter& painter, const Projection& projection) {
    constexpr qreal length = 26;
    const QPointF origin(length + 18, projection.size.height() - length - 18);
    for (int axis = 0; axis < 3; ++axis) {
        const QPointF direction(projection.right[axis], -projection.up[axis]);
        if (direction.manhattanLength() > 0.1) {
            painter.setPen(QPen(axisColour(axis), 2, Qt::SolidLine, Qt::RoundCap));
            painter.drawLine(origin, origin + length * direction);
            const QPointF tip = origin + length * direction + 9 * direction / QLineF({}, direction).length();
            painter.drawText(QRectF(tip - QPointF(9, 9), QSizeF(18, 18)), Qt::AlignCenter, QChar('X' + axis));
        }
    }
}

} // namespace tiltlab::ui
