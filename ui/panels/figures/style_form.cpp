#include "ui/panels/figures/style_form.h"

#include "ui/base/strings.h"
#include "ui/base/widgets.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPlainTextEdit>

namespace tiltlab::ui {

StyleForm::StyleForm(FigureStyle style) : style_(std::move(style)), form_(new QFormLayout(this)) {
    form_->setContentsMargins(0, 0, 8, 0);
    form_->addRow(headingLabel(tr("Figure")));
    for (const StyleOption& option : styleOptions()) {
        QWidget* field = named(fieldFor(option), qs(option.title));
        field->setToolTip(plainTip(qs(option.help + "\n--" + option.name)));
        if (option.kind == StyleOption::Kind::Flag) {
            form_->addRow(field);
        } else {
            form_->addRow(qs(option.title), field);
        }
    }
}

void StyleForm::set(const std::string& option, const QString& text) {
    style_[option] = text.trimmed().toStdString();
    std::erase_if(style_, [](const auto& entry) { return entry.second.empty(); });
    emit changed();
}

QWidget* StyleForm::fieldFor(const StyleOption& option) {
    const QString text = style_.contains(option.name) ? qs(style_.at(option.name)) : QString();
    const auto keep = std::bind_front(&StyleForm::set, this, option.name);
    if (option.kind == StyleOption::Kind::Flag) {
        auto* box = new QCheckBox(qs(option.title));
        box->setChecked(!text.isEmpty());
        connect(box, &QCheckBox::clicked, this, [keep](bool ticked) { keep(ticked ? "on" : ""); });
        return box;
    }
    if (option.kind == StyleOption::Kind::Choice) {
        QComboBox* box = comboBox(qs(option.title));
        box->addItems(qs(option.choices));
        box->setCurrentText(text);
        connect(box, &QComboBox::activated, this,
                [=](int index) { keep(index == 0 ? QString() : box->currentText()); });
        return box;
    }
    if (option.kind == StyleOption::Kind::Text) {
        auto* line = new QLineEdit(text);
        line->setPlaceholderText(option.value == "TEXT" ? QString() : qs(lowerCase(option.value)));
        connect(line, &QLineEdit::textEdited, this, [keep](const QString& typed) { keep(typed); });
        return line;
    }
    if (!option.choices.empty()) {
        return ticksFor(option);
    }
    auto* lines = new QPlainTextEdit(text);
    lines->setPlaceholderText(qs(lowerCase(option.value)));
    lines->setTabChangesFocus(true);
    lines->setFixedHeight(2 * fontMetrics().height() + 12);
    connect(lines, &QPlainTextEdit::textChanged, this, [=] { keep(lines->toPlainText()); });
    return lines;
}

QWidget* StyleForm::ticksFor(const StyleOption& option) {
    auto* ticks = new QWidget;
    ticks->setLayout(row({}));
    const auto gather = [this, ticks, name = option.name] {
        QStringList ticked;
        for (const QCheckBox* box : ticks->findChildren<QCheckBox*>()) {
            ticked += box->isChecked() ? QStringList{box->text()} : QStringList();
        }
        set(name, ticked.join('\n'));
    };
    const QStringList given =
        style_.contains(option.name) ? qs(style_.at(option.name)).split('\n') : QStringList();
    for (const QString& choice : qs(option.choices)) {
        auto* box = named(new QCheckBox(choice), qs(option.title) + ": " + choice);
        box->setChecked(given.contains(choice));
        connect(box, &QCheckBox::clicked, this, gather);
        ticks->layout()->addWidget(box);
    }
    return ticks;
}

void StyleForm::suit(const Chart& chart) {
    const Names usable = styleOptionsOf(chart);
    for (int line = 1; const StyleOption& option : styleOptions()) {
        form_->setRowVisible(line++, contains(usable, option.name) || style_.contains(option.name));
    }
}

} // namespace tiltlab::ui
