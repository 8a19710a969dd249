#include "ui/scene/scene_view.h"

#include "ui/base/colours.h"
#include "ui/base/widgets.h"

#include <QMouseEvent>
#include <QPainter>
#include <cmath>

namespace tiltlab::ui {

SceneView::SceneView(const Playback& playback) {
    setAccessibleName(tr("Replay"));
    setAccessibleDescription(
        tr("Drag or use the arrow keys to turn, with Shift to move. Scroll, or press + and -, to zoom. "
           "Double-click or press 0 to frame the stage."));
    setStatusTip(accessibleDescription());
    setFocusPolicy(Qt::StrongFocus);
    setAttribute(Qt::WA_OpaquePaintEvent);
    setMinimumSize(220, 140);
    renderer_.warmUp();
    connect(&playback, &Playback::showChanged, this, [this, &playback] {
        if (!keepsCamera_ &&
            (!shot_.show || !playback.show() || !playback.show()->sharesStageWith(*shot_.show))) {
            shot_.camera = {shot_.camera.mode};
        }
        shot_.show = playback.show();
    });
    connect(&playback, &Playback::frameChanged, this, [this, &playback] {
        shot_.frame = playback.frame();
        redraw();
    });
}

void SceneView::setCameraMode(CameraMode mode) {
    shot_.camera = {mode};
    redraw();
}

void SceneView::setLayerShown(const std::string& layer, bool shown) {
    shot_.layers[layer] = shown;
    redraw();
}

void SceneView::setSelected(const Bounds& bounds) {
    shot_.selected = bounds;
    redraw();
}

void SceneView::showLive(std::shared_ptr<const Recording> recording) {
    shot_.frame = recording ? recording->lastFrame : 0;
    shot_.live = std::move(recording);
    redraw();
}

void SceneView::redraw() {
    picture_ = {};
    update();
}

void SceneView::paintEvent(QPaintEvent* /*event*/) {
    const QSize pixels = size() * devicePixelRatioF();
    const bool stale = picture_.size() != pixels || shot_.dark != isDark(palette());
    shot_.dark = isDark(palette());
    if (shot_.show && stale) {
        picture_ = renderer_.render(shot_, pixels, devicePixelRatioF());
    }
    QPainter painter(this);
    if (shot_.show) {
        painter.drawImage(rect(), picture_);
        emit painted();
    } else {
        painter.fillRect(rect(), shot_.sky());
        painter.setPen(palette().color(QPalette::PlaceholderText));
        painter.drawText(rect().adjusted(20, 0, -20, 0), Qt::AlignCenter | Qt::TextWordWrap, hint_);
    }
}

void SceneView::drag(QPointF pixels, bool panning) {
    if (!shot_.show) {
        return;
    }
    Camera& camera = shot_.camera;
    const QVector2D step(pixels);
    if (panning || camera.mode == CameraMode::Top) {
        const Projection projection(shot_, size());
        camera.pan += (projection.up * step.y() - projection.right * step.x()) /
                      static_cast<float>(projection.scaleAt(projection.target));
    } else {
        camera.yaw -= step.x() * 0.4F;
        camera.pitch = std::clamp(camera.pitch + step.y() * 0.4F, -20.0F, 89.0F);
    }
    redraw();
}

void SceneView::zoomBy(float factor) {
    shot_.camera.zoom = std::clamp(shot_.camera.zoom * factor, 0.1F, 30.0F);
    redraw();
}

void SceneView::mousePressEvent(QMouseEvent* event) {
    dragFrom_ = event->position();
    dragged_ = 0;
}

void SceneView::mouseReleaseEvent(QMouseEvent* event) {
    if (shot_.show && event->button() == Qt::LeftButton && dragged_ < 4) {
        const Projection projection(shot_, size());
        // The target's plane, in which a pixel is equally long everywhere.
        const QVector2D offset((event->position() - QRectF(rect()).center()) /
                               projection.scaleAt(projection.target));
        emit clicked(projection.eye, projection.target + projection.right * offset.x() -
                                         projection.up * offset.y() - projection.eye);
    }
}

void SceneView::mouseMoveEvent(QMouseEvent* event) {
    const QPointF from = std::exchange(dragFrom_, event->position());
    dragged_ += (event->position() - from).manhattanLength();
    drag(event->position() - from,
         event->buttons() != Qt::LeftButton || event->modifiers().testFlag(Qt::ShiftModifier));
}

void SceneView::mouseDoubleClickEvent(QMouseEvent* /*event*/) {
    setCameraMode(shot_.camera.mode);
}

void SceneView::wheelEvent(QWheelEvent* event) {
    zoomBy(
        std::pow(1.2F, static_cast<float>(event->angleDelta().y()) / int{QWheelEvent::DefaultDeltasPerStep}));
}

void SceneView::keyPressEvent(QKeyEvent* event) {
    if (const QPointF direction = arrowDirection(*event); !direction.isNull()) {
        drag(direction * 20, event->modifiers().testFlag(Qt::ShiftModifier));
    } else if (event->key() == Qt::Key_Plus || event->key() == Qt::Key_Equal) {
        zoomBy(1.2F);
    } else if (event->key() == Qt::Key_Minus) {
        zoomBy(1 / 1.2F);
    } else if (event->key() == Qt::Key_0) {
        setCameraMode(shot_.camera.mode);
    } else {
        QWidget::keyPressEvent(event);
    }
}

} // namespace tiltlab::ui
