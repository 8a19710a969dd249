// Asking for files, starting in the folder that was last used.
#pragma once

#include <QStringList>

class QWidget;

namespace tiltlab::ui {

QStringList askForFiles(QWidget* parent, const QString& title, const QStringList& filters);

/// A name typed without a suffix gets that of the chosen filter. Empty if the user gives up.
QString askWhereToSave(QWidget* parent, const QString& title, const QString& suggested,
                       const QStringList& filters);

} // namespace tiltlab::ui
