// The open studies. Those that are ticked are drawn together.
#pragma once

#include "ui/models/models.h"

#include <QWidget>

class QTreeWidget;

namespace tiltlab::ui {

class StudiesPanel : public QWidget {
    Q_OBJECT

public:
    explicit StudiesPanel(Models& models);

signals:
    void experimentWanted(const tiltlab::Path& study);

private:
    OpenStudy* current() const;
    void refresh();
    void describeChanges();
    void enableActions();

    Models& models_;
    QTreeWidget* list_;
    QAction* resume_;
    QAction* edit_;
    QAction* close_;
    std::vector<Path> described_;
    Job describing_;
};

/// Stores the study's last stars and notes. If that fails, it asks whether they may be lost.
bool mayClose(OpenStudy& study, QWidget* parent);

} // namespace tiltlab::ui
