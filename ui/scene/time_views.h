// Views of a playback along its frames. All share its cursor, and a click or a drag moves it.
#pragma once

#include "ui/scene/playback.h"

#include <QWidget>

namespace tiltlab::ui {

class TimeView : public QWidget {
    Q_OBJECT

protected:
    explicit TimeView(Playback& played);

    qreal xOf(double frame) const;
    int frameAt(qreal x) const;

    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

    Playback& playback;
};

/// A slider that marks the run's events, and the frames at which ghosts part from it.
class Timeline : public TimeView {
    Q_OBJECT

public:
    explicit Timeline(Playback& played);

    std::vector<Event> events() const;

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
};

/// The lead's time series, a strip for each group, with their values at the cursor.
class SeriesView : public TimeView {
    Q_OBJECT

public:
    explicit SeriesView(Playback& played);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    using Strip = std::vector<const TimeSeries*>;

    QRectF plotOf(std::size_t strip) const;
    void paintCurves();
    void paintValues(QPainter& painter, std::size_t strip) const;

    std::vector<Strip> strips_;
    QPixmap curves_; ///< they stay the same from frame to frame
    QColor curvesPaper_;
};

} // namespace tiltlab::ui
