// Steers a run in real time by the keyboard, the mouse or a gamepad, relative to the camera.
#pragma once

#include "ui/play/gamepad.h"
#include "ui/play/hands.h"

#include <QSet>

class QLabel;

namespace tiltlab::ui {

class StickHands : public Hands {
    Q_OBJECT

public:
    explicit StickHands(SceneView& view);

    void aim(const LiveRun& live) override;
    void hold(LiveRun* live) override;
    int advance(double seconds) override;
    bool wantsToStart() override { return gamepad_.read().starts; }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    /// The choices that can be made now, beside the first, which is none.
    std::vector<std::size_t> offered() const;
    void paintStick(QPainter& painter) const;

    SceneView& view_;
    QLabel* hint_;
    LiveRun* live_ = nullptr;
    Gamepad gamepad_;
    QSet<int> held_;
    std::optional<QPointF> pressedAt_;
    QPointF pointer_;
    double due_ = 0; ///< seconds that have yet to be simulated
};

} // namespace tiltlab::ui
