// The size of the experiment, and the buttons and the progress of its sweep.
#pragma once

#include "ui/base/widgets.h"
#include "ui/models/models.h"

#include <QAction>

class QProgressBar;

namespace tiltlab::ui {

class SweepBar : public QWidget {
    Q_OBJECT

public:
    explicit SweepBar(Models& models);

    /// Run, pause and stop.
    QList<QAction*> sweepActions() { return {&run_, &pause_, &stop_}; }

protected:
    bool eventFilter(QObject* button, QEvent* event) override;

private:
    void refresh();
    void describeExperiment();

    Models& models_;
    QAction run_;
    QAction pause_;
    QAction stop_;
    QLabel* count_ = headingLabel({});
    QLabel* detail_ = hintLabel();
    QLabel* remarks_ = hintLabel();
    Banner* noNoise_ = new Banner;
    QPushButton* addNoise_ = nullptr;
    QProgressBar* progress_;
    QPushButton* runButton_;
    QPushButton* pauseButton_;
    QPushButton* stopButton_;
};

} // namespace tiltlab::ui
