#include "ui/figures/plot_style.h"

#include "ui/base/colours.h"
#include "ui/base/strings.h"

#include <QFontInfo>
#include <QPolygonF>
#include <cmath>

namespace tiltlab::ui {
namespace {

/// A chart without a legend still has one series.
Category categoryAt(const Key& key, double colour) {
    const bool isListed = key.kind != KeyKind::Scale && colour < static_cast<double>(key.categories.size());
    return isListed ? key.categories.at(static_cast<std::size_t>(colour)) : Category();
}

} // namespace

PlotStyle PlotStyle::onScreen(const QFont& font, const QPalette& palette) {
    PlotStyle style{font, 1, palette.color(QPalette::Base), palette.color(QPalette::Text)};
    style.font.setPixelSize(QFontInfo(font).pixelSize() - 1);
    return style;
}

QFont PlotStyle::scaledFont(qreal scale) const {
    QFont scaled = font;
    scaled.setPixelSize(qRound(em() * scale));
    return scaled;
}

QFont PlotStyle::boldFont() const {
    QFont bold = font;
    bold.setBold(true);
    return bold;
}

QPen PlotStyle::linePen(const Key& key, double series) const {
    static const QList<QList<qreal>> dashes{
        {}, {4, 1.6}, {1, 1.2}, {5, 1.4, 1, 1.4}, {8, 2}, {4, 1.2, 1, 1.2, 1, 1.2}};
    QPen line = pen(markColour(key, {}, series), 1.8);
    if (const QList<qreal>& pattern = dashes[markPattern(key, series) % dashes.size()]; !pattern.isEmpty()) {
        line.setDashPattern(pattern);
    }
    return line;
}

QColor markColour(const Key& key, const ColourScale& scale, double colour) {
    if (std::isnan(colour) || (scale.log && colour <= 0)) {
        return key.greyscale ? 0xa0a0a0U : 0x9aa0a8U;
    }
    if (key.kind == KeyKind::Scale) {
        return scaleColour(scale.fractionOf(colour), key.colourMap);
    }
    const Category category = categoryAt(key, colour);
    if (!category.chosen.empty()) {
        const QColor chosen = QColor::fromString(qs(category.chosen));
        return key.greyscale ? greyOf(chosen) : chosen;
    }
    if (key.greyscale) {
        return seriesGrey(category.colour);
    }
    return (key.kind == KeyKind::Outcome ? outcomeColour : seriesColour)(category.colour);
}

int markPattern(const Key& key, double colour) {
    return categoryAt(key, colour).pattern;
}

double fractionAlong(const ChartAxis& axis, double value) {
    constexpr double farthest = 1e6; // a tight range would put a mark where sums overflow
    const double fraction = ColourScale{axis.min, axis.max, axis.log}.fractionOf(
        axis.log && value <= 0 ? axis.min * axis.min / axis.max : value);
    return std::clamp(axis.reversed ? 1 - fraction : fraction, -farthest, farthest);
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
