// Views of a playback along its frames. All share its cursor, and a click or a drag moves it.
#pragma once

#include "ui/scene/playback.h"

#include <QWidget>

namespace tiltlab::ui {

class TimeView : public QWidget {
    Q_OBJECT

protected:
    static constexpr qreal sideMargin = 9;

    explicit TimeView(Playback& played);

    qreal xOf(double frame) const;
    int frameAt(qreal x) const;

    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

    Playback& playback;
};

/// A slider that marks the run's events, and the frames at which ghosts part from it, over a strip
/// of its agent's states.
class Timeline : public TimeView {
    Q_OBJECT

public:
    explicit Timeline(Playback& played);

    std::vector<Event> events() const;

    /// The lead's first line of states. May be null.
    const StateLine* states() const;

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    void paintStates(QPainter& painter) const;
};

} // namespace tiltlab::ui
