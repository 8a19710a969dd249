// What the experiment's editors share: text fields, and the labels in which errors show beside them.
#pragma once

#include "ui/base/widgets.h"
#include "ui/models/experiment_document.h"

#include <QLineEdit>

namespace tiltlab::ui {

/// `typed` is called at every keystroke.
QLineEdit* textField(const QString& name, const QString& text,
                     const std::function<void(const std::string&)>& typed);

/// Text that is no number becomes NaN, which checking the experiment then refuses.
QLineEdit* numberField(const QString& name, double value, const std::function<void(double)>& typed);

/// A field, a check box or a list of choices, as the declaration has it.
QWidget* valueField(const Parameter& parameter, const Value& value,
                    const std::function<void(const Value&)>& typed);

/// The parameter's name and unit, with its help and range as a tooltip.
QLabel* parameterLabel(const Parameter& parameter);
QString parameterTip(const Parameter& parameter);

class FieldErrors {
public:
    /// A label for errors at any of these fields, such as "agent.0.sweep.tilt", or within them.
    ErrorLabel* add(const Names& fields);
    void clear() { labels_.clear(); }
    /// Shows the error in the label that is nearest to it. Returns that label, or null.
    ErrorLabel* show(const Validation& validation);

private:
    std::map<std::string, ErrorLabel*> labels_;
};

} // namespace tiltlab::ui
