#include "ui/panels/file_dialogs.h"

#include "core/study/connection.h"
#include "core/study/study_reader.h"
#include "ui/base/strings.h"
#include "ui/base/widgets.h"

#include <QFileDialog>
#include <QProgressDialog>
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
    const QString file = ask(dialog, filters, suggested).value(0);
    const bool forStudy = filters.first().contains("*.tiltlab");
    return file.isEmpty() || forStudy || attempt(parent, [&] { refuseToReplaceStudy(toPath(file)); })
               ? file
               : QString();
}

bool writeWithProgress(QWidget* parent, const QString& file,
                       const std::function<void(const ProgressReport&)>& write) {
    constexpr int steps = 1000;
    QProgressDialog dialog({}, QObject::tr("Cancel"), 0, steps, parent);
    dialog.setLabel(plainLabel(QObject::tr("Writing %1…").arg(QFileInfo(file).fileName())));
    dialog.setWindowModality(Qt::WindowModal);
    dialog.setMinimumDuration(0);
    const auto report = [&](double fraction) {
        dialog.setValue(static_cast<int>(fraction * steps));
        return !dialog.wasCanceled();
    };
    return attempt(parent, [&] { write(report); }) && !dialog.wasCanceled();
}

} // namespace tiltlab::ui
