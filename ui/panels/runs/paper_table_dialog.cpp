#include "ui/panels/runs/paper_table_dialog.h"

#include "core/analysis/booktabs.h"
#include "ui/base/strings.h"
#include "ui/base/theme.h"
#include "ui/panels/file_dialogs.h"

#include <QApplication>
#include <QClipboard>
#include <QFontDatabase>
#include <QFormLayout>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QRegularExpressionValidator>
#include <sstream>

namespace tiltlab::ui {

PaperTableDialog::PaperTableDialog(Table table, QWidget* parent)
    : QDialog(parent),
      table_(std::move(table)),
      caption_(named(new QLineEdit, tr("Caption"))),
      label_(named(new QLineEdit(qs("tab:" + table_.name)), tr("Label"))),
      latex_(named(new QPlainTextEdit, tr("LaTeX"))) {
    setWindowTitle(tr("Table for a Paper"));
    setAttribute(Qt::WA_DeleteOnClose);
    resize(820, 480);
    caption_->setPlaceholderText(plainTitle(table_.title));
    label_->setValidator(new QRegularExpressionValidator(QRegularExpression(latexLabelPattern), label_));
    latex_->setReadOnly(true);
    latex_->setTabChangesFocus(true);
    latex_->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    auto* copy = new QPushButton(icon("copy"), tr("&Copy"));
    auto* saveButton = new QPushButton(icon("save"), tr("&Save…"));
    auto* close = new QPushButton(tr("Close"));

    auto* form = new QFormLayout(this);
    form->addRow(tr("Caption"), caption_);
    form->addRow(tr("Label"), label_);
    form->addRow(latex_);
    form->addRow(warning_);
    form->addRow(row({copy, nullptr, saveButton, close}));
    saveButton->setDefault(true);
    connect(caption_, &QLineEdit::textEdited, this, &PaperTableDialog::rewrite);
    connect(label_, &QLineEdit::textEdited, this, &PaperTableDialog::rewrite);
    connect(copy, &QPushButton::clicked, this,
            [this] { QApplication::clipboard()->setText(latex_->toPlainText()); });
    connect(saveButton, &QPushButton::clicked, this, &PaperTableDialog::save);
    connect(close, &QPushButton::clicked, this, &QDialog::reject);
    rewrite();
}

void PaperTableDialog::rewrite() {
    Table table = table_;
    if (const QString caption = caption_->text().trimmed(); !caption.isEmpty()) {
        table.title = caption.toStdString();
        table.note.clear();
    }
    table.label = label_->text().toStdString();
    std::ostringstream text;
    writeBooktabs(text, table);
    latex_->setPlainText(qs(text.str()));
    warning_->setMessage(qs(booktabsWarning(table)));
}

void PaperTableDialog::save() {
    const QString file = askWhereToSave(this, tr("Save Table"), qs(table_.name), {tr("LaTeX (*.tex)")});
    if (!file.isEmpty() &&
        attempt(this, [&] { writeFile(toPath(file), latex_->toPlainText().toStdString()); })) {
        accept();
    }
}

} // namespace tiltlab::ui
