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
    const ViewState& viewState() const { return viewState_; }
    Renderer& renderer() { return renderer_; }
    /// In the widget's coordinates. Something must be on screen.
    Projection projection() const;

    /// Also frames the stage again.
    void setCameraMode(CameraMode mode);
    void setCamera(const Camera& camera);
    /// As a drag of so many pixels does.
    void drag(QPointF pixels, bool panning);
    void setLayerShown(const std::string& layer, bool shown);
    void setGuides(std::vector<Guide> guides);

    /// The camera then stays as it is when another stage is shown.
    void keepCamera() { keepsCamera_ = true; }
    /// What it says while there is nothing to show.
    void setHint(const QString& hint) { hint_ = hint; }
    /// Shows a frame of a run that is still being made, or with null the playback again.
    void showLive(std::shared_ptr<const Recording> recording, int frame = 0);

    QSize sizeHint() const override { return {420, 320}; }

signals:
    /// A new picture is on screen.
    void painted();
    /// Tools paint over the picture, which an `update` leaves as it is.
    void painting(QPainter& painter);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;

    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void redraw();
    void zoomBy(float factor);

    Renderer renderer_;
    ViewState viewState_;
    QImage picture_; ///< null when it is out of date
    QPointF dragFrom_;

    bool keepsCamera_ = false;
    QString hint_ = tr("Click a cell, a point or a row to replay its run.");
};

} // namespace tiltlab::ui
