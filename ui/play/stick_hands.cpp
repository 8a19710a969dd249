#include "ui/play/stick_hands.h"

#include "ui/base/strings.h"
#include "ui/base/widgets.h"

#include <QKeyEvent>
#include <QPainter>
#include <QTransform>
#include <QtMath>

namespace tiltlab::ui {
namespace {

constexpr double fullTilt = 80;  // pixels of a drag
constexpr float turnSpeed = 120; // degrees a second, of the camera

/// Up is away from the viewer.
const QHash<int, QPointF> sticks{{Qt::Key_Up, {0, 1}},    {Qt::Key_W, {0, 1}},     {Qt::Key_Down, {0, -1}},
                                 {Qt::Key_S, {0, -1}},    {Qt::Key_Left, {-1, 0}}, {Qt::Key_A, {-1, 0}},
                                 {Qt::Key_Right, {1, 0}}, {Qt::Key_D, {1, 0}}};

QPointF withinReach(QPointF stick) {
    return stick / std::max(1.0, std::hypot(stick.x(), stick.y()));
}

/// So that a file of controls stays short.
double toThousandths(double value) {
    return std::round(value * 1000) / 1000 + 0.0;
}

} // namespace

StickHands::StickHands(SceneView& view) : view_(view), hint_(plainLabel()) {
    QLabel* keys = hintLabel(tr("Tilt with the arrow keys, WASD, a drag or a gamepad. Space hops or thrusts. "
                                "Q and E turn the camera."));
    setLayout(stack({bar({keys, hint_}, keys)}));
    view.installEventFilter(this);
    connect(&view, &SceneView::painting, this, &StickHands::paintStick);
}

/// Along the axis that leads best toward the goal, or in which the ball is going.
void StickHands::aim(const LiveRun& live) {
    const Recording& recording = *live.recording();
    const Motion& ball = recording.motions.front();
    const auto goal = std::ranges::find(recording.scene, Purpose::Goal, &Shape::purpose);
    QVector3D ahead = toVector(ball.at(recording.lastFrame).position) -
                      toVector(ball.at(recording.lastFrame - 30).position);
    if (ahead.length() < ball.shape.radius && goal != recording.scene.end()) {
        ahead = toVector(goal->position) - toVector(ball.at(recording.lastFrame).position);
    }
    view_.setCamera({.mode = CameraMode::Follow,
                     .yaw = 90 * std::round(qRadiansToDegrees(std::atan2(-ahead.x(), ahead.y())) / 90),
                     .zoom = 1.15F});
}

void StickHands::hold(LiveRun* live) {
    live_ = live;
    due_ = 0;
    hint_->clear();
}

bool StickHands::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::FocusOut) {
        held_.clear();
    }
    if (event->type() == QEvent::KeyPress || event->type() == QEvent::KeyRelease) {
        const auto* key = static_cast<QKeyEvent*>(event);
        if (event->type() == QEvent::KeyPress) {
            held_.insert(key->key());
        } else if (!key->isAutoRepeat()) {
            held_.remove(key->key());
        }
        return sticks.contains(key->key()) || key->key() == Qt::Key_Space || key->key() == Qt::Key_0;
    }
    const auto* mouse = dynamic_cast<const QMouseEvent*>(event);
    if (mouse == nullptr) {
        return false;
    }
    const QPointF step = mouse->position() - std::exchange(pointer_, mouse->position());
    pressedAt_ = mouse->buttons().testFlag(Qt::LeftButton) ? std::optional(pressedAt_.value_or(pointer_))
                                                           : std::nullopt;
    if (event->type() == QEvent::MouseMove && mouse->buttons().testFlag(Qt::RightButton)) {
        view_.drag(step, false);
    }
    return true;
}

std::vector<std::size_t> StickHands::offered() const {
    constexpr std::size_t digits = 9;
    const std::vector<bool> legal = live_->run().legalChoices();
    std::vector<std::size_t> choices;
    for (std::size_t choice = 1; choice < legal.size() && choices.size() < digits; ++choice) {
        if (legal[choice]) {
            choices.push_back(choice);
        }
    }
    return choices;
}

int StickHands::advance(double seconds) {
    const GamepadState pad = gamepad_.read();
    Camera camera = view_.viewState().camera;
    camera.yaw += turnSpeed * static_cast<float>(seconds * (int{held_.contains(Qt::Key_Q)} -
                                                            int{held_.contains(Qt::Key_E)} - pad.turn));
    view_.setCamera(camera);

    QPointF stick = pad.stick;
    for (const int key : std::as_const(held_)) {
        stick += sticks.value(key);
    }
    if (pressedAt_) {
        stick += QTransform::fromScale(1, -1).map(pointer_ - *pressedAt_) / fullTilt;
    }
    stick = QTransform().rotate(view_.renderer().isSolid() ? camera.yaw : 0).map(withinReach(stick));

    const Recording& recording = *live_->recording();
    QStringList offers;
    for (due_ += seconds; !live_->run().hasEnded() && due_ >= recording.frameSeconds;
         due_ -= recording.frameSeconds) {
        ActionValues action{toThousandths(stick.x()), toThousandths(stick.y()),
                            held_.contains(Qt::Key_Space) ? 1 : toThousandths(pad.lift)};
        offers.clear();
        for (int digit = 1; const std::size_t choice : offered()) {
            offers.append(
                QString("%1: %2").arg(digit).arg(qs(live_->run().actions().back().choices[choice])));
            if (held_.contains(Qt::Key_0 + digit++) && action.size() < live_->run().actions().size()) {
                action.push_back(static_cast<double>(choice));
            }
        }
        hint_->setText(offers.join("   "));
        live_->step(action);
    }
    return recording.lastFrame;
}

void StickHands::paintStick(QPainter& painter) const {
    if (pressedAt_) {
        QColor ink = view_.viewState().ink();
        ink.setAlpha(110);
        painter.setPen(QPen(ink, 1.5));
        painter.setBrush(Qt::NoBrush);
        painter.drawEllipse(*pressedAt_, fullTilt, fullTilt);
        painter.setBrush(ink);
        painter.drawEllipse(*pressedAt_ + fullTilt * withinReach((pointer_ - *pressedAt_) / fullTilt), 9, 9);
    }
}

} // namespace tiltlab::ui
