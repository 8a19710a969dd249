#include "ui/scene/time_views.h"

#include "ui/base/colours.h"
#include "ui/base/strings.h"

#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>
#include <cmath>

namespace tiltlab::ui {
namespace {

constexpr qreal sideMargin = 9;

} // namespace

TimeView::TimeView(Playback& played) : playback(played) {
    setFocusPolicy(Qt::StrongFocus);
    connect(&playback, &Playback::frameChanged, this, qOverload<>(&QWidget::update));
}

qreal TimeView::xOf(double frame) const {
    return sideMargin + (width() - 2 * sideMargin) * frame / std::max(playback.lastFrame(), 1);
}

int TimeView::frameAt(qreal x) const {
    return qRound((x - sideMargin) / (width() - 2 * sideMargin) * playback.lastFrame());
}

void TimeView::mousePressEvent(QMouseEvent* event) {
    mouseMoveEvent(event);
}

void TimeView::mouseMoveEvent(QMouseEvent* event) {
    playback.setPlaying(false);
    playback.seek(frameAt(event->position().x()));
}

void TimeView::keyPressEvent(QKeyEvent* event) {
    const int all = playback.lastFrame();
    const QHash<int, int> steps{{Qt::Key_Left, -1},     {Qt::Key_Right, 1},   {Qt::Key_PageUp, -30},
                                {Qt::Key_PageDown, 30}, {Qt::Key_Home, -all}, {Qt::Key_End, all}};
    if (steps.contains(event->key())) {
        playback.step(steps[event->key()]);
    } else {
        QWidget::keyPressEvent(event);
    }
}

Timeline::Timeline(Playback& played) : TimeView(played) {
    setAccessibleName(tr("Timeline"));
    setFixedHeight(24);
}

std::vector<Event> Timeline::events() const {
    const std::shared_ptr<const ReplaySet>& replays = playback.replays();
    std::vector<Event> all = replays ? replays->lead().events : std::vector<Event>();
    for (std::size_t run = 1; replays && run < replays->runs().size(); ++run) {
        if (const std::optional<int> frame = replays->partingFrame(run)) {
            all.push_back({*frame, tr("Ghost %1 parts").arg(run + 1).toStdString()});
        }
    }
    return all;
}

bool Timeline::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip) {
        return TimeView::event(event);
    }
    const auto* help = static_cast<QHelpEvent*>(event);
    QStringList lines;
    for (const auto& [frame, text] : events()) {
        if (std::abs(xOf(frame) - help->x()) < 6) {
            lines.append(tr("Frame %1: %2").arg(frame).arg(qs(text)));
        }
    }
    QToolTip::showText(help->globalPos(), lines.isEmpty() ? QString() : plainTip(lines.mid(0, 20).join('\n')),
                       this);
    return true;
}

void Timeline::paintEvent(QPaintEvent* /*event*/) {
    constexpr qreal level = 14;
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const QColor accent = palette().color(playback.replays() ? QPalette::Link : QPalette::Mid);
    const QPointF cursor(xOf(playback.frame()), level);
    painter.setPen(QPen(palette().color(QPalette::Mid), 4, Qt::SolidLine, Qt::RoundCap));
    painter.drawLine(QLineF(sideMargin, level, width() - sideMargin, level));
    painter.setPen(QPen(accent, 4, Qt::SolidLine, Qt::RoundCap));
    painter.drawLine(QPointF(sideMargin, level), cursor);
    painter.setPen(Qt::NoPen);
    painter.setBrush(palette().color(QPalette::PlaceholderText));
    for (const Event& event : events()) {
        const qreal x = xOf(event.frame);
        painter.drawConvexPolygon(QPolygonF({{x, 8}, {x - 3.5, 2}, {x + 3.5, 2}}));
    }
    painter.setPen(QPen(palette().color(hasFocus() ? QPalette::Text : QPalette::Window), 1.5));
    painter.setBrush(accent);
    painter.drawEllipse(cursor, 6, 6);
}

SeriesView::SeriesView(Playback& played) : TimeView(played) {
    setAccessibleName(tr("Time series"));
    connect(&playback, &Playback::replaysChanged, this, [this] {
        strips_.clear();
        for (const TimeSeries& series : playback.replays() ? std::span(playback.replays()->lead().series)
                                                           : std::span<const TimeSeries>()) {
            const auto strip = std::ranges::find(strips_, series.group,
                                                 [](const Strip& other) { return other.front()->group; });
            (strip == strips_.end() ? strips_.emplace_back() : *strip).push_back(&series);
        }
        curves_ = {};
        setMinimumHeight(static_cast<int>(strips_.size()) * (2 * fontMetrics().height() + 8));
    });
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
        float low = 0;
        float high = 1e-3F;
        for (const TimeSeries* series : strips_[strip]) {
            for (const float value : series->values) {
                low = std::fmin(low, value);
                high = std::fmax(high, value);
            }
        }
        const QRectF plot = plotOf(strip);
        const auto yOf = [&](float value) {
            return plot.bottom() - (value - low) / (high - low) * plot.height();
        };
        painter.setPen(palette().color(QPalette::Mid));
        painter.drawLine(QLineF(plot.left(), yOf(0), plot.right(), yOf(0)));
        for (const TimeSeries* series : strips_[strip]) {
            const std::size_t stride = series->values.size() / 4000 + 1;
            QList<QLineF> segments;
            for (std::size_t frame = stride; frame < series->values.size(); frame += stride) {
                const QLineF segment(xOf(static_cast<double>(frame - stride)),
                                     yOf(series->values[frame - stride]), xOf(static_cast<double>(frame)),
                                     yOf(series->values[frame]));
                if (!std::isnan(segment.dy())) {
                    segments.append(segment);
                }
            }
            painter.setPen(QPen(seriesColour(series->colour), 1));
            painter.drawLines(segments);
        }
    }
}

void SeriesView::paintValues(QPainter& painter, std::size_t strip) const {
    QRectF line = plotOf(strip);
    line = {line.left(), line.top() - fontMetrics().height() - 1, line.width(),
            static_cast<qreal>(fontMetrics().height())};

    for (auto series = strips_[strip].rbegin(); series != strips_[strip].rend(); ++series) {
        const auto& [group, name, unit, colour, values, leadsOn] = **series;
        const float value = values[std::min<std::size_t>(playback.frame(), values.size() - 1)];
        const QString number = std::isnan(value)
                                   ? QString("–")
                                   : QString::asprintf("% .2f", std::round(value * 100) / 100 + 0.0);
        const QString text = QString("%1 %2 %3")
                                 .arg(strips_[strip].size() > 1 ? qs(name) : QString(), number, qs(unit))
                                 .trimmed();
        painter.setPen(palette().color(QPalette::Text));
        painter.drawText(line, Qt::AlignRight, text);
        line.setRight(line.right() - fontMetrics().horizontalAdvance(text) - 14);
        painter.fillRect(QRectF(line.right(), line.center().y() - 1, 10, 3), seriesColour(colour));
        line.setRight(line.right() - 8);
    }
    painter.setPen(palette().color(QPalette::PlaceholderText));
    painter.drawText(
        line, Qt::AlignLeft,
        fontMetrics().elidedText(qs(strips_[strip].front()->group), Qt::ElideRight, qRound(line.width())));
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
