#include "ui/figures/plot_style.h"

#include "ui/base/colours.h"

#include <QFontInfo>
#include <QPolygonF>
#include <cmath>

namespace tiltlab::ui {

PlotStyle PlotStyle::onScreen(const QFont& font, const QPalette& palette) {
    PlotStyle style{font, 1, palette.color(QPalette::Base), palette.color(QPalette::Text)};
    style.font.setPixelSize(QFontInfo(font).pixelSize() - 1);
    return style;
}

QColor PlotStyle::faint() const {
    return mixed(paper, ink, 0.12);
}

QPen PlotStyle::linePen(const Key& key, double series) const {
    static const QList<QList<qreal>> dashes{{}, {4, 1.6}, {1, 1.2}, {5, 1.4, 1, 1.4}, {8, 2}};
    QPen line = pen(markColour(key, {}, series), 1.8);
    if (const QList<qreal>& pattern = dashes[static_cast<int>(series) % dashes.size()]; !pattern.isEmpty()) {
        line.setDashPattern(pattern);
    }
    return line;
}

QColor markColour(const Key& key, const ColourScale& scale, double colour) {
    if (std::isnan(colour)) {
        return 0x9aa0a8U;
    }
    switch (key.kind) {
    case KeyKind::Scale:
        return scaleColour((colour - scale.min) / (scale.max - scale.min), key.colourMap);
    case KeyKind::Outcome:
        return outcomeColour(static_cast<int>(colour));
    default:
        return seriesColour(static_cast<int>(colour));
    }
}

QPolygonF Frame::toPage(std::span<const XY> points) const {
    QPolygonF polygon;
    polygon.reserve(std::ssize(points));
    for (const XY point : points) {
        polygon.append(toPage(point));
    }
    return polygon;
}

} // namespace tiltlab::ui
