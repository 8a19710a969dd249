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
    connect(&playback, &Playback::replaysChanged, this, [this, &playback] {
        if (!keepsCamera_ && (!viewState_.replays || !playback.replays() ||
                              !playback.replays()->sharesStageWith(*viewState_.replays))) {
            viewState_.camera = {viewState_.camera.mode};
        }
        viewState_.replays = playback.replays();
    });
    connect(&playback, &Playback::frameChanged, this, [this, &playback] {
        viewState_.frame = playback.frame();
        redraw();
    });
}

void SceneView::setCameraMode(CameraMode mode) {
    setCamera({.mode = mode, .framed = viewState_.camera.framed});
}

void SceneView::setCamera(const Camera& camera) {
    viewState_.camera = camera;
    redraw();
}

Projection SceneView::projection() const {
    ViewState shown{.replays = viewState_.replays,
                    .frame = viewState_.frame,
                    .camera = viewState_.camera,
                    .live = viewState_.live};
    shown.camera.mode = renderer_.isSolid() ? shown.camera.mode : CameraMode::Top;
    return {shown, size()};
}

void SceneView::setLayerShown(const std::string& layer, bool shown) {
    viewState_.layers[layer] = shown;
    redraw();
}

void SceneView::setGuides(std::vector<Guide> guides) {
    viewState_.guides = std::move(guides);
    redraw();
}

void SceneView::showLive(std::shared_ptr<const Recording> recording, int frame) {
    viewState_.frame = frame;
    viewState_.live = std::move(recording);
    redraw();
}

void SceneView::redraw() {
    picture_ = {};
    update();
}

void SceneView::paintEvent(QPaintEvent* /*event*/) {
    const QSize pixels = size() * devicePixelRatioF();
    const bool stale = picture_.size() != pixels || viewState_.dark != isDark(palette());
    viewState_.dark = isDark(palette());
    if (viewState_.replays && stale) {
        picture_ = renderer_.render(viewState_, pixels, devicePixelRatioF());
    }
    QPainter painter(this);
    if (viewState_.replays) {
        painter.drawImage(rect(), picture_);
        painter.setRenderHint(QPainter::Antialiasing);
        emit painting(painter);
        emit painted();
    } else {
        painter.fillRect(rect(), viewState_.sky());
        painter.setPen(palette().color(QPalette::PlaceholderText));
        painter.drawText(rect().adjusted(20, 0, -20, 0), Qt::AlignCenter | Qt::TextWordWrap, hint_);
    }
}

void SceneView::drag(QPointF pixels, bool panning) {
    if (!viewState_.replays) {
        return;
    }
    Camera& camera = viewState_.camera;
    const QVector2D step(pixels);
    if (panning || camera.isPlan() || !renderer_.isSolid()) {
        const Projection projection = this->projection();
        camera.pan += (projection.up * step.y() - projection.right * step.x()) /
                      static_cast<float>(projection.scaleAt(projection.target));
    } else {
        camera.yaw -= step.x() * 0.4F;
        camera.pitch = std::clamp(camera.pitch + step.y() * 0.4F, -20.0F, 89.0F);
    }
    redraw();
}

void SceneView::zoomBy(float factor) {
    viewState_.camera.zoom = std::clamp(viewState_.camera.zoom * factor, 0.02F, 60.0F);
    redraw();
}

void SceneView::mousePressEvent(QMouseEvent* event) {
    dragFrom_ = event->position();
}

void SceneView::mouseMoveEvent(QMouseEvent* event) {
    if (const QPointF from = std::exchange(dragFrom_, event->position()); event->buttons() != Qt::NoButton) {
        drag(event->position() - from,
             event->buttons() != Qt::LeftButton || event->modifiers().testFlag(Qt::ShiftModifier));
    }
}

void SceneView::mouseDoubleClickEvent(QMouseEvent* /*event*/) {
    setCameraMode(viewState_.camera.mode);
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
        setCameraMode(viewState_.camera.mode);
    } else {
        QWidget::keyPressEvent(event);
    }
}

} // namespace tiltlab::ui
