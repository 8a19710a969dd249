#include "ui/models/table_model.h"

#include "ui/base/strings.h"

namespace tiltlab::ui {

void TableModel::setTable(Table table) {
    beginResetModel();
    table_ = std::move(table);
    endResetModel();
}

int TableModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(table_.rows.size());
}

int TableModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(table_.columns.size());
}

QVariant TableModel::data(const QModelIndex& index, int role) const {
    if (index.isValid() && role == Qt::DisplayRole) {
        return plainTitle(shownCell(table_, index.row(), index.column()));
    }
    if (index.isValid() && role == Qt::TextAlignmentRole) {
        const bool isNumber = table_.headings.empty()
                                  ? std::holds_alternative<double>(table_.rows[index.row()][index.column()])
                                  : isNumeric(table_, index.column());
        return (Qt::AlignVCenter | (isNumber ? Qt::AlignRight : Qt::AlignLeft)).toInt();
    }
    return {};
}

QVariant TableModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal || section < 0 || section >= columnCount()) {
        return {};
    }
    if (role == Qt::ToolTipRole) {
        return columnTip(table_.columns[section], {});
    }
    return role == Qt::DisplayRole ? plainTitle(headingOf(table_, section)) : QVariant();
}

} // namespace tiltlab::ui
