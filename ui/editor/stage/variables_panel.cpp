#include "ui/editor/stage/variables_panel.h"

#include "ui/base/strings.h"
#include "ui/base/widgets.h"

#include <QGridLayout>
#include <QInputDialog>
#include <QScopedValueRollback>
#include <QSlider>

namespace tiltlab::ui {

bool isVariableName(const QString& name) {
    static const QRegularExpression form("^[A-Za-z][A-Za-z0-9_]*$");
    return name.contains(form);
}

void declareVariable(TomlEdit& edit, const std::string& name, double value) {
    const double reach = value == 0 ? 3 : std::abs(value);
    edit.set({"variable", name}, "{ default = " + tomlText(value) +
                                     ", min = " + tomlText(tidied(value > 0 ? value / 4 : 2 * value)) +
                                     ", max = " + tomlText(tidied(value + 2 * reach)) + " }");
}

VariablesPanel::VariablesPanel(StageDocument& document) : document_(document), rows_(new QGridLayout) {
    QToolButton* add = iconButton("add", tr("Add a variable"));
    connect(add, &QToolButton::clicked, this, &VariablesPanel::askForVariable);
    rows_->setColumnStretch(1, 1);
    rows_->setVerticalSpacing(0);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(8, 2, 8, 4);
    layout->setSpacing(0);
    layout->addLayout(row({headingLabel(tr("Variables")), nullptr, add}));
    layout->addLayout(rows_);
    connect(&document, &StageDocument::changed, this, &VariablesPanel::rebuild);
    rebuild();
}

void VariablesPanel::askForVariable() {
    const QString name =
        QInputDialog::getText(this, tr("Add a Variable"), tr("Its name, which any number can then use:"))
            .trimmed();
    if (name.isEmpty()) {
        return;
    }
    if (!isVariableName(name) || document_.variables().contains(name.toStdString())) {
        return showError(this,
                         tr("A variable needs a name of its own: a letter, and then letters, digits and _"));
    }
    attempt(this, [&] {
        document_.edit(tr("Add Variable"),
                       {[&](TomlEdit& edit) { declareVariable(edit, name.toStdString(), 1); }},
                       Selection{{"variable", name.toStdString()}});
    });
}

void VariablesPanel::rebuild() {
    if (isSliding_ || document_.isDragging()) {
        return;
    }
    clearLayout(*rows_);
    if (!document_.variables().empty()) {
        for (const TomlNode& variable : document_.at({"variable"})->members()) {
            addSlider(variable.key());
        }
    }
}

void VariablesPanel::addSlider(const std::string& name) {
    const TomlPath path{"variable", name};
    const double now = std::get<double>(document_.variables().at(name));
    const double reach = std::max(2 * std::abs(now), 1.0);
    const double min = document_.numberAt(path / "min").value_or(now - reach);
    const double max = std::max(document_.numberAt(path / "max").value_or(now + reach), min + 1e-6);
    const double step = std::max(std::pow(10, std::floor(std::log10((max - min) / 20))),
                                 document_.textAt(path / "integer") == "true" ? 1.0 : 0.0);

    auto* title = new QToolButton;
    title->setText(qs(name));
    title->setAutoRaise(true);
    title->setToolTip(
        plainTip(qs(document_.textAt(path / "help")) + tr("\nClick for its range and its unit")));
    connect(title, &QToolButton::clicked, this, [this, path] { document_.select({path}); });
    const auto worded = [unit = qs(document_.textAt(path / "unit"))](double value) {
        return qs(toText(value)) + " " + unit;
    };
    QLabel* shown = plainLabel(worded(now));
    shown->setMinimumWidth(fontMetrics().horizontalAdvance("00.00 m"));
    auto* slider = named(new QSlider(Qt::Horizontal), tr("Slider of %1").arg(qs(name)));
    slider->setRange(0, static_cast<int>(std::ceil(tidied((max - min) / step))));
    slider->setValue(qRound((now - min) / step));
    connect(slider, &QSlider::valueChanged, this, [=, this](int steps) {
        const QScopedValueRollback sliding(isSliding_, true);
        const double value = std::min(tidied(min + steps * step), max);
        shown->setText(worded(value));
        attempt(this, [&] {
            document_.type(tr("Slide %1").arg(qs(name)),
                           [&](TomlEdit& edit) { edit.set(path / "default", tomlText(value)); });
        });
    });
    const int line = rows_->count() / 3;
    rows_->addWidget(title, line, 0);
    rows_->addWidget(slider, line, 1);
    rows_->addWidget(shown, line, 2);
}

} // namespace tiltlab::ui
