#include "ui/panels/file_dialogs.h"

#include <QFileDialog>
#include <QSettings>

namespace tiltlab::ui {
namespace {

QStringList ask(QFileDialog& dialog, const QStringList& filters, const QString& suggested = {}) {
    dialog.setDirectory(QSettings().value("folder", QDir::currentPath()).toString());
    dialog.setNameFilters(filters);
    dialog.selectFile(suggested);
    if (dialog.exec() != QDialog::Accepted) {
        return {};
    }
    QSettings().setValue("folder", QFileInfo(dialog.selectedFiles().first()).absolutePath());
    return dialog.selectedFiles();
}

} // namespace

QStringList askForFiles(QWidget* parent, const QString& title, const QStringList& filters) {
    QFileDialog dialog(parent, title);
    dialog.setFileMode(QFileDialog::ExistingFiles);
    return ask(dialog, filters);
}

QString askWhereToSave(QWidget* parent, const QString& title, const QString& suggested,
                       const QStringList& filters) {
    QFileDialog dialog(parent, title);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    const auto adoptSuffix = [&](const QString& filter) {
        dialog.setDefaultSuffix(filter.section("*.", 1, 1).section(')', 0, 0));
    };
    adoptSuffix(filters.first());
    QObject::connect(&dialog, &QFileDialog::filterSelected, adoptSuffix);
    return ask(dialog, filters, suggested).value(0);
}

} // namespace tiltlab::ui
