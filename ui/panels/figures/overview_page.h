// The first tab of a study: its question, what was varied, its findings, its notes and its files.
#pragma once

#include "core/analysis/overview.h"
#include "core/study/stored_texts.h"
#include "ui/models/workspace.h"
#include "ui/panels/note_list.h"

#include <QScrollArea>

class QLabel;

namespace tiltlab::ui {

class OverviewPage : public QScrollArea {
    Q_OBJECT

public:
    explicit OverviewPage(Workspace& workspace);

signals:
    void figureWanted(int id);
    void textWanted(const tiltlab::Path& study, const tiltlab::StoredText& text);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void refresh(Job::Earlier earlier);
    void present(const Overview& overview, const std::vector<StoredText>& texts, const Path& study);
    void showNotes();

    Workspace& workspace_;
    bool outdated_ = true;
    QLabel* name_;
    QLabel* byLine_;
    QLabel* description_;
    QLabel* design_;
    QLabel* findings_;
    QLabel* stars_;
    NoteList* notes_;
    QVBoxLayout* files_;
    Job reading_{tr("Reading the study")};
};

} // namespace tiltlab::ui
