#include "ui/scene/time_views.h"

#include "ui/base/colours.h"
#include "ui/base/strings.h"

#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>
#include <cmath>

namespace tiltlab::ui {

namespace {

constexpr int sliderHeight = 24;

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
    setFixedHeight(sliderHeight);
    connect(&playback, &Playback::replaysChanged, this,
            [this] { setFixedHeight(sliderHeight + (states() != nullptr ? fontMetrics().height() : 0)); });
}

const StateLine* Timeline::states() const {
    return playback.replays() && !playback.replays()->lead().states.empty()
               ? playback.replays()->lead().states.data()
               : nullptr;
}

void Timeline::paintStates(QPainter& painter) const {
    const std::vector<StateLine::Change>& changes = states()->changes;
    Names seen;
    QFont small = font();
    small.setPointSizeF(small.pointSizeF() * 0.85);
    painter.setFont(small);
    for (std::size_t i = 0; i < changes.size(); ++i) {
        const auto& [frame, state] = changes[i];
        addOnce(seen, state);
        const int end = i + 1 < changes.size() ? changes[i + 1].frame : playback.replays()->lead().lastFrame;
        const QRectF stretch(QPointF(xOf(frame), sliderHeight), QPointF(xOf(end), height() - 1));
        painter.fillRect(stretch,
                         mixed(seriesColour(static_cast<int>(std::ranges::find(seen, state) - seen.begin())),
                               palette().color(QPalette::Base), 0.5));
        if (painter.fontMetrics().horizontalAdvance(qs(state)) + 4 < stretch.width()) {
            painter.setPen(palette().color(QPalette::Text));
            painter.drawText(stretch, Qt::AlignCenter, qs(state));
        }
    }
}

std::vector<Event> Timeline::events() const {
    return playback.replays() ? eventsOf(*playback.replays()) : std::vector<Event>();
}

bool Timeline::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip) {
        return TimeView::event(event);
    }
    const auto* help = static_cast<QHelpEvent*>(event);
    QStringList lines;
    if (states() != nullptr && help->y() > sliderHeight) {
        lines.append(qs(states()->name + ": " + states()->at(frameAt(help->x()))));
    }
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
    if (states() != nullptr) {
        paintStates(painter);
    }
}

} // namespace tiltlab::ui
