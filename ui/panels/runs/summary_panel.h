// The tables that sum up the filtered runs, one at a time.
#pragma once

#include "ui/base/widgets.h"
#include "ui/models/models.h"
#include "ui/models/table_model.h"
#include "ui/panels/runs/table_view.h"

namespace tiltlab::ui {

class SummaryPanel : public QWidget {
    Q_OBJECT

public:
    explicit SummaryPanel(Models& models);

    QAction* retestAction() const { return retest_; }

signals:
    /// It has something new to show.
    void wanted();

protected:
    void showEvent(QShowEvent* event) override;

private:
    void refresh(Job::Earlier earlier);
    void offerChoices();
    void play(const QModelIndex& index);
    void retest();
    void enableRetest();

    Workspace& workspace_;
    Sweeper& sweeper_;
    QAction* retest_;
    QComboBox* choice_ = comboBox(tr("Table"));
    QComboBox* metric_ = comboBox(tr("Metric to test"));
    QComboBox* by_ = comboBox(tr("Column to compare"));
    QLabel* title_ = hintLabel();
    Names columns_; ///< of the runs for which the choices were made
    bool retested_ = false;
    TableModel* model_ = new TableModel;
    TableView* table_;
    Job summing_{tr("Summing up")};
};

} // namespace tiltlab::ui
