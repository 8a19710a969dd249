// One figure tab: it keeps its chart up with the runs while it is on screen, and leads from marks to runs.
#pragma once

#include "ui/base/widgets.h"
#include "ui/figures/figure_view.h"
#include "ui/models/workspace.h"
#include "ui/panels/figures/figure_controls.h"
#include "ui/panels/figures/pin_sliders.h"
#include "ui/panels/note_list.h"

namespace tiltlab::ui {

class FigurePage : public QWidget {
    Q_OBJECT

public:
    FigurePage(Workspace& workspace, FigureSpec spec);
    ~FigurePage() override { notes_->finishNote(); }

    const FigureSpec& spec() const { return spec_; }
    /// As the user would, so it is followed by `edited`.
    void setSpec(const FigureSpec& spec, Job::Earlier earlier = Job::Earlier::Dropped);
    FigureView& view() const { return *view_; }

    void openExportDialog();

signals:
    void edited();
    /// A note is about to be written on a figure that has no id.
    void idWanted();

protected:
    void showEvent(QShowEvent* event) override;

private:
    void refresh(Job::Earlier earlier);
    void chooseMark(RunId typical, const std::vector<RunId>& runs, bool adding);
    std::optional<RunId> ghostAmong(const std::vector<RunId>& runs) const;
    void showNotes();
    void turn(QPointF degrees);
    void editText(const PlacedText& text);

    Workspace& workspace_;
    FigureSpec spec_;
    bool outdated_ = true;
    FigureControls* controls_;
    FigureView* view_ = new FigureView;
    PinSliders* pins_ = new PinSliders;
    QLabel* note_ = hintLabel();
    QToolButton* notesButton_ = iconButton("note", tr("Notes on the figure"));
    NoteList* notes_ = new NoteList(tr("A note on this figure"));
    Job charting_{tr("Making the figure")};
};

} // namespace tiltlab::ui
