// How every table of the window looks.
#pragma once

#include <QTableView>

namespace tiltlab::ui {

/// Dense, with whole rows to select, columns that fit what they hold, and a hint while it is empty.
class TableView : public QTableView {
public:
    TableView(const QString& name, QAbstractItemModel& shown);

    void setHint(const QString& hint);
    /// In the table's order.
    std::vector<int> selectedPositions() const;

    QSize sizeHint() const override { return {400, 160}; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void fitColumns();

    QString hint_;
    QStringList fitted_; ///< the headings when the columns were last fitted
};

} // namespace tiltlab::ui
