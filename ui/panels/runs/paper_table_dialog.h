// Gives a table its caption and label, and copies or saves it as LaTeX with booktabs.
#pragma once

#include "core/analysis/table.h"
#include "ui/base/widgets.h"

#include <QDialog>

class QLineEdit;
class QPlainTextEdit;

namespace tiltlab::ui {

class PaperTableDialog : public QDialog {
    Q_OBJECT

public:
    /// `table` is in the form for a paper.
    PaperTableDialog(Table table, QWidget* parent);

private:
    void rewrite();
    void save();

    Table table_;
    QLineEdit* caption_;
    QLineEdit* label_;
    QPlainTextEdit* latex_;
    ErrorLabel* warning_ = new ErrorLabel;
};

} // namespace tiltlab::ui
