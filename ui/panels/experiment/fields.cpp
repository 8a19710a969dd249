#include "ui/panels/experiment/fields.h"

#include "core/world/titles.h"
#include "ui/base/strings.h"

#include <QCheckBox>
#include <QKeyEvent>
#include <cmath>

namespace tiltlab::ui {
namespace {

/// Leaves undo and redo to the document, which has every keystroke.
class Field : public QLineEdit {
public:
    QSize sizeHint() const override { return {4 * fontMetrics().height(), QLineEdit::sizeHint().height()}; }

protected:
    bool event(QEvent* event) override {
        const auto* key =
            event->type() == QEvent::ShortcutOverride ? static_cast<QKeyEvent*>(event) : nullptr;
        if (key != nullptr && (key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo))) {
            return false;
        }
        return QLineEdit::event(event);
    }
};

} // namespace

QLineEdit* textField(const QString& name, const QString& text,
                     const std::function<void(const std::string&)>& typed) {
    auto* field = named(new Field, name);
    field->setText(text);
    field->setCursorPosition(0);
    QObject::connect(field, &QLineEdit::textEdited,
                     [typed](const QString& now) { typed(now.trimmed().toStdString()); });
    return field;
}

QLineEdit* numberField(const QString& name, double value, const std::function<void(double)>& typed) {
    return textField(name, std::isnan(value) ? QString() : qs(toText(value)),
                     [typed](const std::string& text) { typed(parseNumber(text).value_or(NAN)); });
}

QWidget* valueField(const Parameter& parameter, const Value& value,
                    const std::function<void(const Value&)>& typed) {
    const QString name = qs(parameter.name);
    if (parameter.type == ValueType::Boolean) {
        auto* box = named(new QCheckBox, name);
        box->setChecked(value == Value(true));
        QObject::connect(box, &QCheckBox::toggled, [typed](bool checked) { typed(checked); });
        return box;
    }
    if (!parameter.choices.empty()) {
        QComboBox* box = comboBox(name);
        box->addItems(qs(parameter.choices));
        box->setCurrentText(qs(toText(value)));
        QObject::connect(box, &QComboBox::textActivated,
                         [typed](const QString& text) { typed(text.toStdString()); });
        return box;
    }
    QLineEdit* field =
        textField(name, qs(toText(value)),
                  [typed, type = parameter.type](const std::string& text) { typed(parseValue(text, type)); });
    field->setToolTip(parameterTip(parameter));
    return field;
}

QString parameterTip(const Parameter& parameter) {
    return plainTip(QObject::tr("%1\n%2.\nIt takes %3; the default is %4.")
                        .arg(qs(parameter.name), qs(parameter.help), qs(parameter.accepted()),
                             qs(toText(parameter.byDefault))));
}

QLabel* parameterLabel(const Parameter& parameter) {
    QLabel* label = plainLabel(plainTitle(
        Titles().labelOf({.name = parameter.name, .unit = parameter.unit, .title = parameter.title})));
    label->setToolTip(parameterTip(parameter));
    label->setStatusTip(qs(parameter.help));
    return label;
}

ErrorLabel* FieldErrors::add(const Names& fields) {
    auto* label = new ErrorLabel;
    for (const std::string& field : fields) {
        labels_[field] = label;
    }
    return label;
}

ErrorLabel* FieldErrors::show(const Validation& validation) {
    ErrorLabel* nearest = nullptr;
    for (const auto& [field, label] : labels_) { // a field comes before those within it
        nearest = validation.field == field || validation.field.starts_with(field + ".") ? label : nearest;
    }
    for (const auto& entry : labels_) {
        entry.second->setMessage(entry.second == nearest ? qs(validation.error) : QString());
    }
    return nearest;
}

} // namespace tiltlab::ui
