// The table of runs. Its selection is the one that all views share.
#pragma once

#include "ui/base/widgets.h"
#include "ui/models/runs_model.h"
#include "ui/panels/runs/table_view.h"

namespace tiltlab::ui {

class RunsPanel : public QWidget {
    Q_OBJECT

public:
    explicit RunsPanel(Workspace& workspace);

private:
    void passSelectionOn();
    void showSelection();
    void openMenu(QPoint at);

    Workspace& workspace_;
    RunsModel* model_;
    TableView* table_;
    Banner* listed_ = new Banner;
    QAction* copy_;
    bool scrollDue_ = false; ///< until the selected run has been listed and scrolled to
    bool syncing_ = false;   ///< while one of the two selections is being made to follow the other
};

} // namespace tiltlab::ui
