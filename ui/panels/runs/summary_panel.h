// The tables that sum up the filtered runs, one at a time.
#pragma once

#include "ui/base/widgets.h"
#include "ui/models/table_model.h"
#include "ui/models/workspace.h"
#include "ui/panels/runs/table_view.h"

namespace tiltlab::ui {

class SummaryPanel : public QWidget {
    Q_OBJECT

public:
    explicit SummaryPanel(Workspace& workspace);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void refresh(Job::Earlier earlier);
    void play(const QModelIndex& index);

    Workspace& workspace_;
    QComboBox* choice_ = comboBox(tr("Table"));
    QLabel* title_ = hintLabel();
    TableModel* model_ = new TableModel;
    TableView* table_;
    Job summing_;
};

} // namespace tiltlab::ui
