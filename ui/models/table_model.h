// One of the core's small tables as a table model.
#pragma once

#include "core/analysis/table.h"

#include <QAbstractTableModel>

namespace tiltlab::ui {

class TableModel : public QAbstractTableModel {
    Q_OBJECT

public:
    const Table& table() const { return table_; }
    void setTable(Table table);

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    Table table_;
};

} // namespace tiltlab::ui
