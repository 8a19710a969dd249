// The run that leads the replay: its star and values, its time series, events and notes, and its ghosts
// beside it.
#pragma once

#include "ui/base/widgets.h"
#include "ui/models/models.h"
#include "ui/models/table_model.h"
#include "ui/panels/note_list.h"

class QListWidget;
class QTabWidget;

namespace tiltlab::ui {

class RunPanel : public QWidget {
    Q_OBJECT

public:
    explicit RunPanel(Models& models);

    /// Starring the run, writing a note on it, and trying its values out.
    QList<QAction*> runActions() const { return {star_, note_, try_, race_, takeOver_}; }

signals:
    void trialWanted();
    void raceWanted();
    void takeOverWanted();
    /// It needs to be seen.
    void wanted();

private:
    void addTabs();
    void followLead();
    void showValues();
    void listEvents();
    void showNotes();

    Models& models_;
    QAction* star_;
    QAction* note_;
    QAction* try_;
    QAction* race_;
    QAction* takeOver_;
    QLabel* title_ = headingLabel({});
    QLabel* setting_ = plainLabel();
    QLabel* metrics_ = hintLabel();
    QTabWidget* tabs_;
    QListWidget* events_;
    NoteList* notes_;
    TableModel* sides_ = new TableModel;
    QPointer<OpenStudy> study_; ///< of the lead
    std::int64_t run_ = 0;
};

} // namespace tiltlab::ui
