// The dialog in which stages are picked by their pictures.
#pragma once

#include "core/world/world.h"
#include "ui/base/job.h"

#include <QDialog>

class QListWidget;

namespace tiltlab::ui {

class StageGallery : public QDialog {
    Q_OBJECT

public:
    StageGallery(const Worlds& worlds, QWidget* parent);

signals:
    /// Built-in names or paths.
    void chosen(const QStringList& stages);

private:
    void chooseSelected();

    QListWidget* list_;
    Job loading_;
};

} // namespace tiltlab::ui
