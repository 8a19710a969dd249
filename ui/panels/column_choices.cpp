#include "ui/panels/column_choices.h"

#include "core/analysis/group.h"
#include "ui/base/strings.h"

#include <QComboBox>

namespace tiltlab::ui {

ColumnChoice choiceOf(const Column& column, const Titles& titles) {
    return {column.name, plainTitle(titles.of(column)), columnTip(column.name, column.help)};
}

ColumnChoices columnChoices(const Snapshot& snapshot, const std::vector<Role>& roles, bool numbersOnly) {
    ColumnChoices choices;
    for (const Role role : roles) {
        for (const Column& column : snapshot.table->schema().columns) {
            if (column.role == role && (column.isNumeric() || !numbersOnly)) {
                choices.push_back(choiceOf(column, snapshot.titles));
            }
        }
    }
    return choices;
}

ColumnChoices axisChoices(const Snapshot& snapshot, bool numbersOnly) {
    return columnChoices(snapshot, {Role::Parameter, Role::Identity, Role::Outcome, Role::Metric},
                         numbersOnly);
}

ColumnChoices valueChoices(const Snapshot& snapshot, const std::string& column, const QString& none) {
    constexpr std::size_t mostValues = 300;
    ColumnChoices choices{{"", none}};
    const ColumnData* cells = snapshot.table->find(column);
    for (const double cell :
         cells != nullptr ? distinctCells(*cells, *snapshot.rows) : std::vector<double>()) {
        if (const Value value = cells->decode(cell); choices.size() <= mostValues) {
            choices.push_back(
                {toText(value), plainTitle(snapshot.titles.of(*cells, value)), plainTip(qs(toText(value)))});
        }
    }
    return choices;
}

void offer(QComboBox& box, const ColumnChoices& choices) {
    ColumnChoices present;
    for (int index = 0; index < box.count(); ++index) {
        present.push_back({box.itemData(index).toString().toStdString(), box.itemText(index),
                           box.itemData(index, Qt::ToolTipRole).toString()});
    }
    if (present != choices) {
        const std::string chosen = chosenIn(box);
        box.clear();
        for (const auto& [name, title, tip] : choices) {
            box.addItem(title, qs(name));
            box.setItemData(box.count() - 1, tip, Qt::ToolTipRole);
        }
        choose(box, chosen);
    }
}

void choose(QComboBox& box, const std::string& name) {
    box.setCurrentIndex(std::max(box.findData(qs(name)), 0));
}

std::string chosenIn(const QComboBox& box) {
    return box.currentData().toString().toStdString();
}

} // namespace tiltlab::ui
