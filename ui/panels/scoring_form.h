// The fields that say what is ranked over what, and how runs are scored, for a figure or a table.
#pragma once

#include "core/analysis/scores.h"
#include "ui/panels/column_chooser.h"

class QCheckBox;
class QFormLayout;
class QLineEdit;

namespace tiltlab::ui {

class ScoringForm : public QObject {
    Q_OBJECT

public:
    /// Adds its rows to `form`, which owns it. Without `ranks` they are only which way metrics are better.
    ScoringForm(QFormLayout& form, bool ranks);

    void present(const ScoreOptions& scoring, const Directions& directions, const Snapshot& snapshot);

signals:
    void changed(const tiltlab::ScoreOptions& scoring, const tiltlab::Directions& directions);

private:
    ColumnChooser* addColumns(QFormLayout& form, const QString& name, Names& columns);
    void addRanking(QFormLayout& form);

    ScoreOptions scoring_;
    Directions directions_;
    ColumnChooser* by_ = nullptr;
    ColumnChooser* over_ = nullptr;
    QComboBox* yardstick_ = nullptr;
    QLineEdit* failure_ = nullptr;
    QCheckBox* byRange_ = nullptr;
    QCheckBox* interquartile_ = nullptr;
    ColumnChooser* higher_ = nullptr;
    ColumnChooser* lower_ = nullptr;
};

} // namespace tiltlab::ui
