#include "ui/editor/drive.h"

#include "core/rolling/stage/parameters.h"
#include "core/rolling/world/rolling_world.h"
#include "ui/base/strings.h"

#include <QKeyEvent>
#include <QTransform>

namespace tiltlab::ui {
namespace {

/// Up is away from the viewer.
const QHash<int, QPointF> sticks{{Qt::Key_Up, {0, 1}},    {Qt::Key_W, {0, 1}},     {Qt::Key_Down, {0, -1}},
                                 {Qt::Key_S, {0, -1}},    {Qt::Key_Left, {-1, 0}}, {Qt::Key_A, {-1, 0}},
                                 {Qt::Key_Right, {1, 0}}, {Qt::Key_D, {1, 0}}};

} // namespace

Drive::Drive(SceneView& view, const std::shared_ptr<const rolling::StageLayout>& layout) : view_(view) {
    view.installEventFilter(this);
    view.setFocus();
    timer_.setTimerType(Qt::PreciseTimer);
    connect(&timer_, &QTimer::timeout, this, &Drive::advance);
    const auto prepare = [layout](const std::stop_token& /*stop*/) { return rolling::makeStage(*layout); };
    preparing_.start(prepare, [this](const std::shared_ptr<const Stage>& stage) {
        constexpr double tenMinutes = 36'000;
        run_ =
            stage->start({.settings = {{rolling::parameter::maxFrames.name, tenMinutes}}}, recording_.get());
        clock_.start();
        timer_.start(16);
    });
}

Drive::~Drive() {
    view_.showLive(nullptr);
}

bool Drive::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::FocusOut) {
        held_.clear();
    }
    const auto* key = event->type() == QEvent::KeyPress || event->type() == QEvent::KeyRelease
                          ? static_cast<QKeyEvent*>(event)
                          : nullptr;
    if (key == nullptr || !sticks.contains(key->key())) {
        return false;
    }
    if (event->type() == QEvent::KeyPress) {
        held_.insert(key->key());
    } else if (!key->isAutoRepeat()) {
        held_.remove(key->key());
    }
    return true;
}

void Drive::advance() {
    constexpr double longestCatchUp = 0.25; // s; after a stall the run slows down instead
    QPointF stick;
    for (const int key : std::as_const(held_)) {
        stick += sticks[key];
    }
    stick = QTransform()
                .rotate(view_.renderer().isSolid() && view_.viewState().camera.mode != CameraMode::Top
                            ? view_.viewState().camera.yaw
                            : 0)
                .map(stick);

    bool going = true;
    due_ = std::min(due_ + static_cast<double>(clock_.restart()) / 1000, longestCatchUp);
    for (; going && due_ >= recording_->frameSeconds; due_ -= recording_->frameSeconds) {
        going = run_->step(std::array{stick.x(), stick.y()});
    }
    view_.showLive(recording_);
    if (!going) {
        timer_.stop();
        emit ended(tr("%1 after %2 s.")
                       .arg(qs(recording_->events.back().text))
                       .arg(recording_->lastFrame * recording_->frameSeconds, 0, 'f', 1));
    }
}

} // namespace tiltlab::ui
