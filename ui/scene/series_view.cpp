#include "ui/scene/series_view.h"

#include "ui/base/colours.h"
#include "ui/base/strings.h"

#include <QPainter>
#include <cmath>
#include <ranges>

namespace tiltlab::ui {

SeriesView::SeriesView(Playback& played) : TimeView(played) {
    setAccessibleName(tr("Time series"));
    connect(&playback, &Playback::replaysChanged, this, &SeriesView::gatherStrips);
}

void SeriesView::gatherStrips() {
    strips_.clear();
    for (std::size_t run = 0; playback.replays() && run < playback.replays()->runs().size(); ++run) {
        for (const TimeSeries& series : playback.replays()->runs()[run].recording.series) {
            const auto found = std::ranges::find(
                strips_, series.group, [](const Strip& other) { return other.curves.front().series->group; });
            if (found == strips_.end() && run > 0) {
                continue;
            }
            Strip& strip = found == strips_.end() ? strips_.emplace_back() : *found;
            strip.curves.push_back({&series, run});
            for (const float value : series.values) {
                strip.low = std::fmin(strip.low, value);
                strip.high = std::fmax(strip.high, value);
            }
        }
    }
    curves_ = {};
    setMinimumHeight(static_cast<int>(strips_.size()) * (3 * fontMetrics().height() + 4));
}

QRectF SeriesView::plotOf(std::size_t strip) const {
    const qreal pitch = height() / static_cast<qreal>(strips_.size());
    const qreal text = fontMetrics().height() + 2;
    return {sideMargin, pitch * static_cast<qreal>(strip) + text, width() - 2 * sideMargin, pitch - text - 3};
}

void SeriesView::paintCurves() {
    curvesPaper_ = palette().color(QPalette::Base);
    curves_ = QPixmap(size() * devicePixelRatioF());
    curves_.setDevicePixelRatio(devicePixelRatioF());
    curves_.fill(curvesPaper_);
    QPainter painter(&curves_);
    painter.setRenderHint(QPainter::Antialiasing);
    for (std::size_t strip = 0; strip < strips_.size(); ++strip) {
        const float low = strips_[strip].low;
        const float high = strips_[strip].high;
        const QRectF plot = plotOf(strip);
        const auto yOf = [&](float value) {
            return plot.bottom() - (value - low) / (high - low) * plot.height();
        };
        painter.setPen(palette().color(QPalette::Mid));
        painter.drawLine(QLineF(plot.left(), yOf(0), plot.right(), yOf(0)));
        for (const auto& [series, run] : strips_[strip].curves | std::views::reverse) {
            const std::size_t stride = series->values.size() / 4000 + 1;
            QList<QLineF> segments;
            for (std::size_t frame = stride; frame < series->values.size(); frame += stride) {
                const QLineF segment(xOf(static_cast<double>(frame - stride)),
                                     yOf(series->values[frame - stride]), xOf(static_cast<double>(frame)),
                                     yOf(series->values[frame]));
                constexpr qreal dash = 3;
                if (!std::isnan(segment.dy()) &&
                    (run == 0 || std::fmod(segment.x1(), 2 * dash) < 1.3 * dash)) {
                    segments.append(segment);
                }
            }
            painter.setPen(QPen(run == 0 ? seriesColour(series->colour) : runColour(run), 1));
            painter.drawLines(segments);
        }
        QFont small = font();
        small.setPointSizeF(small.pointSizeF() * 0.78);
        painter.setFont(small);
        painter.setPen(palette().color(QPalette::PlaceholderText));
        painter.drawText(plot, Qt::AlignRight | Qt::AlignTop, QString::number(high, 'g', 3));
        painter.drawText(plot, Qt::AlignRight | Qt::AlignBottom, QString::number(low, 'g', 3));
    }
}

void SeriesView::paintValues(QPainter& painter, std::size_t strip) const {
    QRectF line = plotOf(strip);
    line = {line.left(), line.top() - fontMetrics().height() - 1, line.width(),
            static_cast<qreal>(fontMetrics().height())};

    const auto own =
        std::span(strips_[strip].curves).first(std::ranges::count(strips_[strip].curves, 0U, &Curve::run));
    for (const Curve& curve : own | std::views::reverse) {
        const auto& [group, name, unit, colour, values, leadsOn] = *curve.series;
        const float value = values[std::min<std::size_t>(playback.frame(), values.size() - 1)];
        const QString number = std::isnan(value)
                                   ? QString("–")
                                   : QString::asprintf("% .2f", std::round(value * 100) / 100 + 0.0);
        const QString text =
            QString("%1 %2 %3").arg(own.size() > 1 ? qs(name) : QString(), number, qs(unit)).trimmed();
        painter.setPen(palette().color(QPalette::Text));
        painter.drawText(line, Qt::AlignRight, text);
        line.setRight(line.right() - fontMetrics().horizontalAdvance(text) - 14);
        painter.fillRect(QRectF(line.right(), line.center().y() - 1, 10, 3), seriesColour(colour));
        line.setRight(line.right() - 8);
    }
    painter.setPen(palette().color(QPalette::PlaceholderText));
    painter.drawText(
        line, Qt::AlignLeft,
        fontMetrics().elidedText(qs(own.front().series->group), Qt::ElideRight, qRound(line.width())));
}

void SeriesView::paintEvent(QPaintEvent* /*event*/) {
    if (curves_.size() != size() * devicePixelRatioF() || curvesPaper_ != palette().color(QPalette::Base)) {
        paintCurves();
    }
    QPainter painter(this);
    painter.drawPixmap(0, 0, curves_);
    for (std::size_t strip = 0; strip < strips_.size(); ++strip) {
        paintValues(painter, strip);
        painter.setPen(QPen(palette().color(QPalette::Text), hasFocus() ? 2 : 1));
        const qreal x = xOf(playback.frame());
        painter.drawLine(QLineF(x, plotOf(strip).top(), x, plotOf(strip).bottom()));
    }
}

} // namespace tiltlab::ui
