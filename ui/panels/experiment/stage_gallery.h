// The dialog in which stages are picked by their pictures.
#pragma once

#include "core/experiment/experiment.h"
#include "core/world/world.h"
#include "ui/base/job.h"

#include <QDialog>

class QLineEdit;
class QListWidget;

namespace tiltlab::ui {

class StageGallery : public QDialog {
    Q_OBJECT

public:
    StageGallery(Worlds worlds, QWidget* parent);

signals:
    void playWanted(const tiltlab::StageChoice& stage);
    void solveWanted(const tiltlab::StageChoice& stage);
    void chosen(const std::vector<tiltlab::StageChoice>& stages);

private:
    void addItems();
    void filter();
    /// The selected ones, or all that are shown.
    void choose(bool all);
    void pictureNext();

    Worlds worlds_;
    QListWidget* list_;
    QListWidget* sets_;
    QLineEdit* search_;
    QPushButton* addAll_ = nullptr;
    Job loading_;
};

} // namespace tiltlab::ui
