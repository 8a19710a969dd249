#include "ui/editor/stage/table_form.h"

#include "core/base/expression.h"
#include "ui/base/colours.h"
#include "ui/base/strings.h"
#include "ui/base/widgets.h"
#include "ui/editor/stage/variables_panel.h"

#include <QCheckBox>
#include <QColorDialog>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>

namespace tiltlab::ui {
namespace {

std::string plainText(const TomlNode& node) {
    return node.isList() || node.isTable() ? tomlText(node) : toText(node.value());
}

/// A single number stands for three of it.
Names componentsOf(const std::optional<TomlNode>& value, std::string (*spell)(const TomlNode&)) {
    Names parts(3, value && !value->isList() ? spell(*value) : "");
    for (std::size_t axis = 0;
         value && value->isList() && axis < std::min<std::size_t>(value->items().size(), 3); ++axis) {
        parts[axis] = spell(value->items()[axis]);
    }
    return parts;
}

TomlPath withDottedKey(TomlPath path, const std::string& key) {
    for (const QString& part : qs(key).split('.')) {
        path.push_back(part.toStdString());
    }
    return path;
}

} // namespace

std::string spellNumber(const QString& typed, const Settings& variables) {
    const std::string text = typed.trimmed().toStdString();
    const double value = evaluate(text, variables);
    const auto isUsed = [&](const auto& variable) {
        return typed.contains(
            QRegularExpression("\\b" + QRegularExpression::escape(qs(variable.first)) + "\\b"));
    };
    return std::ranges::any_of(variables, isUsed) ? tomlText(text) : tomlText(tidied(value));
}

QColor axisColour(int axis) {
    return seriesColour(std::array{3, 2, 0}.at(axis));
}

TableForm::TableForm(StageDocument& document, TomlPath table, const FieldInfos& fields,
                     std::vector<TomlPath> mentions)
    : document_(document),
      table_(std::move(table)),
      mentions_(std::move(mentions)),
      form_(new QFormLayout),
      fault_(new Banner),
      makeVariable_(fault_->addButton(tr("Make It"), [this] { makeOffered_(); })) {
    form_->setContentsMargins(8, 6, 8, 6);
    form_->setVerticalSpacing(4);
    form_->setHorizontalSpacing(8);
    QBoxLayout* layout = stack({});
    layout->addLayout(form_);
    layout->addWidget(fault_);
    layout->addStretch();
    setLayout(layout);
    using Type = FieldInfo::Type;
    const std::map<Type, void (TableForm::*)(const FieldInfo&)> adders{
        {Type::Number, &TableForm::addNumber},    {Type::Triple, &TableForm::addTriple},
        {Type::Text, &TableForm::addText},        {Type::File, &TableForm::addText},
        {Type::Colour, &TableForm::addText},      {Type::Flag, &TableForm::addFlag},
        {Type::Choice, &TableForm::addChoice},    {Type::Choices, &TableForm::addChoices},
        {Type::Settings, &TableForm::addSettings}};
    for (const FieldInfo& field : fields) {
        if (adders.contains(field.type) && field.appliesTo(*document.at(table_))) {
            (this->*adders.at(field.type))(field);
        }
    }
}

void TableForm::addRow(const QString& label, QWidget* field) {
    form_->addRow(label, field);
}

std::optional<TomlNode> TableForm::shown(const FieldInfo& field) const {
    if (const TomlNode* own = document_.at(table_ / field.key)) {
        return *own;
    }
    return field.usual.empty()
               ? std::nullopt
               : std::optional(TomlNode::parse("value = " + field.usual, "").require("value"));
}

void TableForm::set(const FieldInfo& field, const std::string& value, bool typed) {
    const auto change = [&](TomlEdit& edit) {
        if (value.empty()) {
            return edit.erase({table_ / field.key});
        }
        edit.set(table_ / field.key, value);
        for (const TomlPath& mention : field.key == "name" ? mentions_ : std::vector<TomlPath>()) {
            edit.set(mention, value);
        }
    };
    const QString description = tr("Change %1").arg(qs(joined(table_ / field.key, ".")));
    if (typed) {
        document_.type(description, change);
    } else {
        document_.edit(description, {change});
    }
}

QLineEdit* TableForm::lineField(const QString& name, const QString& text,
                                const std::function<void(const QString&)>& take) {
    auto* line = named(new QLineEdit(text), name);
    line->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    line->setCursorPosition(0);
    connect(line, &QLineEdit::textEdited, this, [=, this](const QString& typed) {
        makeVariable_->hide();
        try {
            take(typed.trimmed());
            fault_->setMessage({});
        } catch (const InputError& error) {
            fault_->setMessage(name + ": " + qs(error.cause()) + ".");
        }
    });
    return line;
}

void TableForm::offerVariable(const QString& name, double value, const StageDocument::Change& use) {
    makeOffered_ = [=, this] {
        document_.edit(tr("Add Variable"),
                       {[&](TomlEdit& edit) { declareVariable(edit, name.toStdString(), value); }, use});
    };
    makeVariable_->show();
}

QLineEdit* TableForm::numberField(const QString& name, const std::string& text,
                                  const std::function<void(TomlEdit&, const std::string&)>& write) {
    return lineField(name, qs(text), [=, this](const QString& typed) {
        if (isVariableName(typed) && !document_.variables().contains(typed.toStdString()) && typed != "pi") {
            offerVariable(typed, parseNumber(text).value_or(1),
                          [=](TomlEdit& edit) { write(edit, tomlText(typed.toStdString())); });
            throw InputError(tr("there is no variable '%1' yet").arg(typed).toStdString());
        }
        const std::string spelled = typed.isEmpty() ? "" : spellNumber(typed, document_.variables());
        document_.type(tr("Change %1 of %2").arg(name, qs(joined(table_, "."))),
                       [&](TomlEdit& edit) { write(edit, spelled); });
    });
}

void TableForm::addNumber(const FieldInfo& field) {
    const TomlPath path = table_ / field.key;
    QLineEdit* line =
        numberField(qs(field.title), document_.textAt(path), [=](TomlEdit& edit, const std::string& value) {
            if (!value.empty()) {
                edit.set(path, value);
            } else if (!field.isRequired) {
                edit.erase({path});
            }
        });
    line->setPlaceholderText(qs(field.usual));
    form_->addRow(qs(field.title), line);
}

void TableForm::addTriple(const FieldInfo& field) {
    QBoxLayout* line = row({});
    for (std::size_t axis = 0; const std::string& text : componentsOf(shown(field), plainText)) {
        const auto write = [=, this](TomlEdit& edit, const std::string& value) {
            Names parts = componentsOf(shown(field), tomlText);
            std::ranges::replace(parts, std::string(), std::string("0"));
            parts[axis] = value;
            if (!value.empty() && document_.itemsAt(table_ / field.key).size() == 3) {
                edit.set(table_ / field.key / axis, value);
            } else if (!value.empty()) {
                edit.set(table_ / field.key, "[" + joined(parts) + "]");
            }
        };
        QLabel* letter = headingLabel(QChar(static_cast<char>('X' + axis)));
        QPalette tinted = letter->palette();
        tinted.setColor(QPalette::WindowText, axisColour(static_cast<int>(axis)));
        letter->setPalette(tinted);
        line->addWidget(letter);
        line->addWidget(numberField(qs(field.title).section(',', 0, 0) + " " + letter->text(), text, write),
                        1);
        ++axis;
    }
    form_->addRow(qs(field.title), line);
}

void TableForm::addText(const FieldInfo& field) {
    QLineEdit* line =
        lineField(qs(field.title), qs(document_.textAt(table_ / field.key)), [=, this](const QString& text) {
            set(field,
                text.isEmpty() && !field.isRequired && field.needs != field.key
                    ? ""
                    : tomlText(text.toStdString()),
                true);
        });
    line->setPlaceholderText(qs(field.usual).remove('\''));
    QBoxLayout* fields = row({line});
    fields->setStretch(0, 1);
    if (field.type == FieldInfo::Type::Colour) {
        QToolButton* pick = iconButton("more", tr("Pick a colour"));
        connect(pick, &QToolButton::clicked, this, [=, this] {
            if (const QColor colour = QColorDialog::getColor(line->text(), window()); colour.isValid()) {
                set(field, tomlText(colour.name().toStdString()), false);
            }
        });
        fields->addWidget(pick);
    }
    form_->addRow(qs(field.title), fields);
}

void TableForm::addFlag(const FieldInfo& field) {
    auto* box = new QCheckBox(qs(field.title));
    box->setChecked(plainText(shown(field).value()) == "true");
    connect(box, &QCheckBox::toggled, this, [=, this](bool ticked) {
        set(field, tomlText(ticked) == field.usual ? "" : tomlText(ticked), true);
    });
    form_->addRow(box);
}

void TableForm::addChoice(const FieldInfo& field) {
    QComboBox* box = comboBox(qs(field.title));
    if (field.usual.empty() && !field.isRequired && field.needs != field.key) {
        box->addItem(tr("Automatic"));
    }
    for (const std::string& choice : field.choices) {
        box->addItem(qs(choice), qs(tomlText(choice)));
    }
    const std::optional<TomlNode> value = shown(field);
    box->setCurrentIndex(value ? box->findText(qs(plainText(*value)), Qt::MatchFixedString) : 0);
    connect(box, &QComboBox::activated, this,
            [=, this] { set(field, box->currentData().toString().toStdString(), false); });
    form_->addRow(qs(field.title), box);
}

/// A key that may be left out then stands for all choices.
void TableForm::addChoices(const FieldInfo& field) {
    const TomlPath path = table_ / field.key;
    Names chosen = document_.at(path) == nullptr ? field.choices : Names();
    std::ranges::transform(document_.itemsAt(path), std::back_inserter(chosen), plainText);
    QBoxLayout* boxes = stack({});
    for (const std::string& choice : field.choices) {
        auto* box = new QCheckBox(withoutMnemonic(qs(choice)));
        box->setChecked(contains(chosen, choice));
        connect(box, &QCheckBox::toggled, this, [=, this](bool ticked) {
            Names now = chosen;
            std::erase(now, choice);
            now.insert(now.end(), ticked ? 1 : 0, choice);
            std::ranges::transform(now, now.begin(), [](const std::string& name) { return tomlText(name); });
            set(field, !field.isRequired && now.size() == field.choices.size() ? "" : "[" + joined(now) + "]",
                false);
        });
        boxes->addWidget(box);
    }
    form_->addRow(qs(field.title), boxes);
}

/// Each key is changed by itself, so that the others keep their comments.
void TableForm::addSettings(const FieldInfo& field) {
    const TomlPath path = table_ / field.key;
    const auto valuesOf = [](const TomlNode* table) {
        std::map<std::string, std::string> values;
        for (const TomlNode& entry :
             table != nullptr && table->isTable() ? table->flattened() : std::vector<TomlNode>()) {
            values[entry.key()] = tomlText(entry);
        }
        return values;
    };
    Names assignments;
    for (const auto& [key, value] : valuesOf(document_.at(path))) {
        assignments.push_back(joined({key, value}, " = "));
    }
    QLineEdit* line = lineField(qs(field.title), qs(joined(assignments)), [=, this](const QString& text) {
        const auto wanted =
            valuesOf(TomlNode::parse("value = { " + text.toStdString() + " }", "").find("value"));
        auto had = valuesOf(document_.at(path));
        document_.type(tr("Change %1").arg(qs(joined(path, "."))), [&](TomlEdit& edit) {
            for (const auto& [key, value] : wanted) {
                if (had[key] != value) {
                    edit.set(withDottedKey(path, key), value);
                }
            }
            for (const auto& [key, value] : had) {
                if (!wanted.contains(key)) {
                    edit.erase({withDottedKey(path, key)});
                }
            }
        });
    });
    line->setPlaceholderText(tr("name = value, …"));
    form_->addRow(qs(field.title), line);
}

} // namespace tiltlab::ui
