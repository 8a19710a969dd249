// The fields of one table of a stage's file, made from their declarations.
#pragma once

#include "core/base/toml_field.h"
#include "ui/editor/stage/stage_document.h"

#include <QWidget>

class QFormLayout;
class QLineEdit;

namespace tiltlab::ui {

class Banner;

/// A number as it is, and an expression of variables in quotes. Throws, with the cause, on anything else.
std::string spellNumber(const QString& typed, const Settings& variables);

/// Of X, Y and Z, in the form and in the view.
QColor axisColour(int axis);

class TableForm : public QWidget {
    Q_OBJECT

public:
    /// `mentions` are the values that repeat the table's name, and change with it.
    TableForm(StageDocument& document, TomlPath table, const FieldInfos& fields,
              std::vector<TomlPath> mentions);

    void addRow(const QString& label, QWidget* field);
    /// Calls `take` with what is typed. If that throws, the form says why.
    QLineEdit* lineField(const QString& name, const QString& text,
                         const std::function<void(const QString&)>& take);

private:
    /// Of the key, or else its default; nothing if it has neither.
    std::optional<TomlNode> shown(const FieldInfo& field) const;
    /// An empty value removes the key.
    void set(const FieldInfo& field, const std::string& value, bool typed);
    QLineEdit* numberField(const QString& name, const std::string& text,
                           const std::function<void(TomlEdit&, const std::string&)>& write);
    void offerVariable(const QString& name, double value, const StageDocument::Change& use);

    void addNumber(const FieldInfo& field);
    void addTriple(const FieldInfo& field);
    void addText(const FieldInfo& field);
    void addFlag(const FieldInfo& field);
    void addChoice(const FieldInfo& field);
    void addChoices(const FieldInfo& field);
    void addSettings(const FieldInfo& field);

    StageDocument& document_;
    TomlPath table_;
    std::vector<TomlPath> mentions_;
    QFormLayout* form_;
    Banner* fault_;
    QWidget* makeVariable_;
    std::function<void()> makeOffered_;
};

} // namespace tiltlab::ui
