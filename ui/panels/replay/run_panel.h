// The run that leads the replay: its star and note, its values, and its time series.
#pragma once

#include "ui/base/widgets.h"
#include "ui/models/models.h"

class QLineEdit;

namespace tiltlab::ui {

class RunPanel : public QWidget {
    Q_OBJECT

public:
    explicit RunPanel(Models& models);

    /// Starring the run, and trying its values out.
    QList<QAction*> runActions() const { return {star_, try_}; }

signals:
    void trialWanted();

private:
    void followLead();
    void showNote();
    void storeNote();

    Models& models_;
    QAction* star_;
    QAction* try_;
    QLabel* title_ = headingLabel({});
    QLabel* setting_ = plainLabel();
    QLabel* metrics_ = hintLabel();
    QLineEdit* note_;
    QPointer<OpenStudy> study_; ///< of the run whose note is shown
    std::int64_t run_ = 0;
};

} // namespace tiltlab::ui
