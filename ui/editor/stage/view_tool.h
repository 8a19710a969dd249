// Takes the left button of the editor's view. The other buttons, and Alt with the left, move the camera.
#pragma once

#include "ui/scene/scene_view.h"

namespace tiltlab::ui {

class ViewTool : public QObject {
public:
    explicit ViewTool(SceneView& view);

protected:
    struct Pointer {
        QPointF at;
        Qt::KeyboardModifiers modifiers;
    };

    virtual void pressed(const Pointer& pointer) = 0;
    /// Only once the pointer has left the place of the press.
    virtual void dragged(const Pointer& pointer) = 0;
    virtual void released(const Pointer& pointer, bool wasDragged) = 0;
    /// Esc was pressed in the middle of a drag.
    virtual void cancelled() = 0;
    virtual void hovered(QPointF at) = 0;
    virtual void paint(QPainter& painter) = 0;

    bool eventFilter(QObject* watched, QEvent* event) override;

    SceneView& view;

private:
    enum class State : std::uint8_t { Idle, Pressed, Dragging, MovingCamera };

    void follow(const QMouseEvent& event);

    State state_ = State::Idle;
    QPointF last_; ///< of the press, or of the camera's last move
};

} // namespace tiltlab::ui
