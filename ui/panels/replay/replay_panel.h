// The 3D view with its timeline, transport, speed, camera and layers.
#pragma once

#include "ui/base/widgets.h"
#include "ui/models/replay_controller.h"
#include "ui/scene/scene_view.h"

namespace tiltlab::ui {

class ReplayPanel : public QWidget {
    Q_OBJECT

public:
    explicit ReplayPanel(ReplayController& replay);

    /// All that the panel's buttons do, for the menu bar.
    QMenu* menu() const { return menu_; }
    void togglePlaying() { play_->trigger(); }

private:
    QWidget* makeTransport();
    QComboBox* makeSpeeds();
    QComboBox* makeCameras();
    void listLayers();
    void followLead();
    void showFrame();

    ReplayController& controller_;
    Playback& playback_;
    SceneView* view_;
    Banner* notice_ = new Banner;
    QLabel* frame_ = plainLabel();
    QMenu* menu_;
    QMenu* layers_;
    QAction* play_ = nullptr;
    QList<QAction*> needingShow_;
};

} // namespace tiltlab::ui
