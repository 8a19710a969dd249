// The 3D view of a playback, with a camera that mouse and keys move.
#pragma once

#include "ui/scene/playback.h"
#include "ui/scene/renderer.h"

#include <QWidget>

namespace tiltlab::ui {

class SceneView : public QWidget {
    Q_OBJECT

public:
    explicit SceneView(const Playback& playback);

    /// What is on screen.
    const Shot& shot() const { return shot_; }
    Renderer& renderer() { return renderer_; }

    /// Also frames the stage again.
    void setCameraMode(CameraMode mode);
    void setLayerShown(const std::string& layer, bool shown);

    QSize sizeHint() const override { return {420, 320}; }

signals:
    /// A new picture is on screen.
    void painted();

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void redraw();
    void drag(QPointF pixels, bool panning);
    void zoomBy(float factor);

    Renderer renderer_;
    Shot shot_;
    QImage picture_; ///< null when it is out of date
    QPointF dragFrom_;
};

} // namespace tiltlab::ui
