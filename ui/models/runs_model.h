// The filtered runs as a table model. It sorts on another thread.
#pragma once

#include "ui/models/workspace.h"

#include <QAbstractTableModel>

namespace tiltlab::ui {

class RunsModel : public QAbstractTableModel {
    Q_OBJECT

public:
    static constexpr int starColumn = 0;
    static constexpr int longestTextRole = Qt::UserRole; ///< of a header: its column's longest cell

    explicit RunsModel(Workspace& workspace);

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    void sort(int section, Qt::SortOrder order) override;

    bool busy() const { return arranging_.busy(); }
    RunId runAt(int position) const { return shown_.table->id(shown_.rows[position]); }
    /// -1 for a run that is not listed.
    int positionOf(RunId run) const;
    /// Null for the stars.
    const ColumnData* cellsAt(int section) const { return shown_.columns[section]; }
    Value valueAt(const QModelIndex& index) const;
    /// With a header and tabs between cells, for a spreadsheet.
    QString asText(const std::vector<int>& positions) const;

private:
    struct Arrangement {
        std::shared_ptr<const RunTable> table;
        std::vector<const ColumnData*> columns;
        Rows rows;
        Titles titles;
    };

    void arrange(Job::Earlier earlier);
    Notebook notesAt(int position) const;

    Workspace& workspace_;
    Arrangement shown_;
    std::optional<std::string> sortedBy_; ///< a column's name; empty for the stars
    bool descending_ = false;
    Job arranging_;
};

} // namespace tiltlab::ui
