// Asking for files, starting in the folder that was last used.
#pragma once

#include <QStringList>
#include <functional>

class QWidget;

namespace tiltlab::ui {

QStringList askForFiles(QWidget* parent, const QString& title, const QStringList& filters);

/// A name typed without a suffix gets that of the chosen filter. Empty if the user gives up.
QString askWhereToSave(QWidget* parent, const QString& title, const QString& suggested,
                       const QStringList& filters);

/// Takes the share of the work that is done, and returns false to give up.
using ProgressReport = std::function<bool(double)>;

/// For files that must be drawn on the GUI thread: a dialog handles events at each step, and so keeps the
/// window alive. Shows any error, and returns whether the file was written.
bool writeWithProgress(QWidget* parent, const QString& file,
                       const std::function<void(const ProgressReport&)>& write);

} // namespace tiltlab::ui
