#include "ui/editor/stage/view_tool.h"

#include "ui/base/widgets.h"

#include <QMouseEvent>

namespace tiltlab::ui {

ViewTool::ViewTool(SceneView& view) : view(view) {
    view.installEventFilter(this);
    view.setMouseTracking(true);
    connect(&view, &SceneView::painting, this, [this](QPainter& painter) { paint(painter); });
}

bool ViewTool::eventFilter(QObject* /*watched*/, QEvent* event) {
    const bool isHeld = state_ == State::Pressed || state_ == State::Dragging;
    if (isHeld && event->type() == QEvent::ShortcutOverride) { // no command changes the stage under a drag
        event->accept();
        return true;
    }
    if (isHeld && event->type() == QEvent::KeyPress &&
        static_cast<QKeyEvent*>(event)->key() == Qt::Key_Escape) {
        state_ = State::Idle;
        cancelled();
        view.update();
        return true;
    }
    const auto* mouse = dynamic_cast<const QMouseEvent*>(event);
    if (mouse != nullptr && view.viewState().replays) {
        attempt(&view, [&] { follow(*mouse); });
        view.update();
    }
    return mouse != nullptr;
}

void ViewTool::follow(const QMouseEvent& event) {
    constexpr qreal slop = 4; // pixels that a click may wander
    const Pointer pointer{event.position(), event.modifiers()};
    if (event.type() == QEvent::MouseButtonRelease) {
        if (const State was = std::exchange(state_, State::Idle);
            was == State::Pressed || was == State::Dragging) {
            released(pointer, was == State::Dragging);
        }
    } else if (event.type() != QEvent::MouseMove) {
        if (state_ == State::Idle) {
            last_ = pointer.at;
            const bool isCamera =
                event.button() != Qt::LeftButton || pointer.modifiers.testFlag(Qt::AltModifier);
            state_ = isCamera ? State::MovingCamera : State::Pressed;
            if (!isCamera) {
                pressed(pointer);
            }
        }
    } else if (state_ == State::Idle) {
        hovered(pointer.at);
    } else if (state_ == State::MovingCamera) {
        view.drag(pointer.at - std::exchange(last_, pointer.at),
                  pointer.modifiers.testFlag(Qt::ShiftModifier));
    } else if (state_ == State::Dragging || (pointer.at - last_).manhattanLength() > slop) {
        state_ = State::Dragging;
        dragged(pointer);
    }
}

} // namespace tiltlab::ui
