// The one filter: its clauses, and a row in which to add another.
#pragma once

#include "ui/base/widgets.h"
#include "ui/models/workspace.h"
#include "ui/panels/column_choices.h"

class QVBoxLayout;

namespace tiltlab::ui {

class FilterPanel : public QWidget {
    Q_OBJECT

public:
    explicit FilterPanel(Workspace& workspace);

    /// Lists only the starred runs, and clears the filter.
    QList<QAction*> filterActions() const { return {starred_, clear_}; }

private:
    void offerColumns();
    void offerValues();
    void addClause();
    void listClauses();
    void addLine(const QString& text, const Filter& without);

    Workspace& workspace_;
    QComboBox* column_ = comboBox(tr("Column"));
    QComboBox* sign_ = comboBox(tr("Comparison"));
    QComboBox* value_ = comboBox(tr("Value"));
    ErrorLabel* error_ = new ErrorLabel;
    QVBoxLayout* clauses_;
    QAction* starred_;
    QAction* clear_;
    ColumnChoices offered_;
    std::optional<Filter> listed_;
};

} // namespace tiltlab::ui
