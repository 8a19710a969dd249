// The overview and the figures of the shown study, a tab each. The figures are kept in the study.
#pragma once

#include "ui/panels/figures/figure_page.h"
#include "ui/panels/figures/overview_page.h"

#include <QTabWidget>

namespace tiltlab::ui {

class FigureTabs : public QTabWidget {
    Q_OBJECT

public:
    explicit FigureTabs(Workspace& workspace);

    OverviewPage& overview() const { return *overview_; }
    /// Null while the overview is shown.
    FigurePage* page() const { return qobject_cast<FigurePage*>(currentWidget()); }
    /// An entry for each kind of figure.
    QMenu* newFigureMenu() const { return newFigureMenu_; }
    void addFigure(FigureSpec spec);
    void closeFigure(int index);
    /// The figure at this place, from 0, if there is one.
    void showFigure(int place);

private:
    void followStudy();
    void replaceAll(const std::vector<FigureSpec>& specs);
    FigurePage* addPage(const FigureSpec& spec);
    std::vector<FigurePage*> pages() const;
    std::vector<FigureSpec> specs() const;
    void nameTabs();
    void store();

    Workspace& workspace_;
    QMenu* newFigureMenu_;
    OverviewPage* overview_;
    QPointer<OpenStudy> owner_;
    Names ownerColumns_;
    bool chosen_ = false; ///< by a user; until then the tabs follow what suits the runs
    Names unreadable_;    ///< saved by a later version, and kept for it
};

} // namespace tiltlab::ui
