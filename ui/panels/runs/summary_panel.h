// The tables that sum up the filtered runs, one at a time.
#pragma once

#include "ui/base/widgets.h"
#include "ui/models/models.h"
#include "ui/models/table_model.h"
#include "ui/panels/runs/summary_tables.h"
#include "ui/panels/runs/table_view.h"
#include "ui/panels/scoring_form.h"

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
    QMenu* makeCopyMenu();
    void offerChoices();
    void present(SummaryTable table);
    void renameColumn(int section);
    void play(const QModelIndex& index);
    void retest();
    void enableRetest();

    Workspace& workspace_;
    Sweeper& sweeper_;
    QAction* retest_;
    QToolButton* retestButton_;
    QComboBox* choice_ = comboBox(tr("Table"));
    QComboBox* metric_ = comboBox(tr("Metric to test"));
    QComboBox* by_ = comboBox(tr("Column to compare"));
    QComboBox* across_ = comboBox(tr("Column across"));
    QComboBox* baseline_ = comboBox(tr("Baseline"));
    QCheckBox* pooled_;
    ScoringForm* scoringForm_;
    QToolButton* scoring_;
    ColumnChooser* columns_ = new ColumnChooser(tr("Table's columns"), ColumnChooser::any, true);
    QLabel* finding_ = plainLabel();
    QLabel* title_ = hintLabel();
    Names offered_; ///< the runs' columns and the tables, when the choices were last reset
    SummaryRequest request_;
    Table whole_; ///< of which the model has the form for a paper
    TableModel* model_ = new TableModel;
    TableView* table_;
    Job summing_{tr("Summing up")};
};

} // namespace tiltlab::ui
