// Columns and their values as things to choose: by their titles, with their identifiers in the tooltips.
#pragma once

#include "ui/models/workspace.h"

class QComboBox;

namespace tiltlab::ui {

struct ColumnChoice {
    std::string name;
    QString title;
    QString tip;

    bool operator==(const ColumnChoice&) const = default;
};

using ColumnChoices = std::vector<ColumnChoice>;

ColumnChoice choiceOf(const Column& column, const Titles& titles);

/// The columns that have these roles, in the order of the roles.
ColumnChoices columnChoices(const Snapshot& snapshot, const std::vector<Role>& roles,
                            bool numbersOnly = false);

/// All by which runs can be told apart, and then the metrics.
ColumnChoices axisChoices(const Snapshot& snapshot, bool numbersOnly = false);

/// An entry `none` with an empty name, and the first few hundred of the column's values, if there is one.
ColumnChoices valueChoices(const Snapshot& snapshot, const std::string& column, const QString& none);

/// The box is left alone if it has these already, since its list may be open. Its choice stays if it can.
void offer(QComboBox& box, const ColumnChoices& choices);
void choose(QComboBox& box, const std::string& name);
std::string chosenIn(const QComboBox& box);

} // namespace tiltlab::ui
