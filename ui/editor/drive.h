// A run that the keyboard steers, in real time.
#pragma once

#include "core/rolling/stage/stage_layout.h"
#include "core/world/world.h"
#include "ui/base/job.h"
#include "ui/scene/scene_view.h"

#include <QElapsedTimer>
#include <QSet>
#include <QTimer>

namespace tiltlab::ui {

/// While it lives, the view shows it, and the view's arrow keys and WASD are its stick.
class Drive : public QObject {
    Q_OBJECT

public:
    /// The view must be showing this stage.
    Drive(SceneView& view, const std::shared_ptr<const rolling::StageLayout>& layout);
    ~Drive() override;

signals:
    void ended(const QString& how);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void advance();

    SceneView& view_;

    std::shared_ptr<Recording> recording_ = std::make_shared<Recording>();
    std::unique_ptr<Run> run_;
    QSet<int> held_;
    double due_ = 0; ///< seconds that have yet to be simulated
    QElapsedTimer clock_;
    QTimer timer_;
    Job preparing_;
};

} // namespace tiltlab::ui
