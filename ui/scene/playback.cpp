#include "ui/scene/playback.h"

#include <algorithm>

namespace tiltlab::ui {

Playback::Playback() {
    timer_.setTimerType(Qt::PreciseTimer);
    timer_.setInterval(16);
    connect(&timer_, &QTimer::timeout, this, &Playback::advance);
}

void Playback::setReplays(std::shared_ptr<const ReplaySet> replays) {
    setPlaying(false);
    replays_ = std::move(replays);
    position_ = 0;
    emit replaysChanged();
    emit frameChanged();
}

void Playback::seek(int frame) {
    position_ = std::clamp(frame, 0, lastFrame());
    emit frameChanged();
}

void Playback::step(int frames) {
    setPlaying(false);
    seek(frame() + frames);
}

void Playback::setPlaying(bool playing) {
    if (playing && replays_) {
        seek(frame() == lastFrame() ? 0 : frame());
        sinceAdvance_.start();
        timer_.start();
    } else {
        timer_.stop();
    }
    emit playingChanged();
}

void Playback::advance() {
    const int before = frame();
    const double seconds = static_cast<double>(sinceAdvance_.restart()) / 1000;
    position_ =
        before == lastFrame()
            ? 0
            : std::min<double>(position_ + seconds * speed_ / replays_->lead().frameSeconds, lastFrame());
    if (frame() == lastFrame() && !looping_) {
        setPlaying(false);
    }
    if (frame() != before) {
        emit frameChanged();
    }
}

} // namespace tiltlab::ui
