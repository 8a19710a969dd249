#include "ui/panels/runs/table_view.h"

#include "ui/models/runs_model.h"

#include <QHeaderView>
#include <QPainter>

namespace tiltlab::ui {

TableView::TableView(const QString& name, QAbstractItemModel& shown) {
    setAccessibleName(name);
    QTableView::setModel(&shown);
    setFrameShape(QFrame::NoFrame);
    setAlternatingRowColors(true);
    setShowGrid(false);
    setWordWrap(false);
    setTabKeyNavigation(false);
    setSelectionBehavior(SelectRows);
    setHorizontalScrollMode(ScrollPerPixel);
    verticalHeader()->hide();
    verticalHeader()->setMinimumSectionSize(0);
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 5);
    horizontalHeader()->setHighlightSections(false);
    horizontalHeader()->setResizeContentsPrecision(20);
    connect(&shown, &QAbstractItemModel::modelReset, this, &TableView::fitColumns);
}

void TableView::fitColumns() {
    QStringList headings;
    for (int column = 0; model()->rowCount() > 0 && column < model()->columnCount(); ++column) {
        headings.append(model()->headerData(column, Qt::Horizontal).toString());
    }
    const bool same = std::exchange(fitted_, headings) == headings;
    for (int column = 0; column < headings.size(); ++column) {
        // Columns only grow while runs come in, so that they stand still.
        const QString longest =
            model()->headerData(column, Qt::Horizontal, RunsModel::longestTextRole).toString();
        const int width =
            std::max({sizeHintForColumn(column) + 14, fontMetrics().horizontalAdvance(headings[column]) + 22,
                      fontMetrics().horizontalAdvance(longest) + 18});
        setColumnWidth(column, same ? std::max(width, columnWidth(column)) : width);
    }
}

void TableView::setHint(const QString& hint) {
    hint_ = hint;
    viewport()->update();
}

std::vector<int> TableView::selectedPositions() const {
    std::vector<int> positions;
    for (const QItemSelectionRange& range : selectionModel()->selection()) {
        for (int position = range.top(); position <= range.bottom(); ++position) {
            positions.push_back(position);
        }
    }
    std::ranges::sort(positions);
    return positions;
}

void TableView::paintEvent(QPaintEvent* event) {
    QTableView::paintEvent(event);
    if (model()->rowCount() == 0) {
        QPainter painter(viewport());
        painter.setPen(palette().color(QPalette::PlaceholderText));
        painter.drawText(viewport()->rect().adjusted(20, 0, -20, 0), Qt::AlignCenter | Qt::TextWordWrap,
                         hint_);
    }
}

} // namespace tiltlab::ui
