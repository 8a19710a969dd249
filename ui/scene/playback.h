// The replays that are being played, and their clock.
#pragma once

#include "ui/scene/replay_set.h"

#include <QElapsedTimer>
#include <QTimer>
#include <memory>

namespace tiltlab::ui {

class Playback : public QObject {
    Q_OBJECT

public:
    Playback();

    /// May be null. Playing stops, at the first frame.
    void setReplays(std::shared_ptr<const ReplaySet> replays);
    const std::shared_ptr<const ReplaySet>& replays() const { return replays_; }

    int frame() const { return static_cast<int>(position_); }
    int lastFrame() const { return replays_ ? replays_->lastFrame() : 0; }
    void seek(int frame);
    /// Pauses, and moves by some frames.
    void step(int frames);

    bool playing() const { return timer_.isActive(); }
    /// From the last frame, playing starts over.
    void setPlaying(bool playing);
    void setSpeed(double speed) { speed_ = speed; }
    void setLooping(bool looping) { looping_ = looping; }

signals:
    void replaysChanged();
    void frameChanged();
    void playingChanged();

private:
    void advance();

    std::shared_ptr<const ReplaySet> replays_;
    double position_ = 0; ///< in frames
    double speed_ = 1;
    bool looping_ = false;
    QTimer timer_;
    QElapsedTimer sinceAdvance_;
};

} // namespace tiltlab::ui
