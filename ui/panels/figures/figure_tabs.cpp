#include "ui/panels/figures/figure_tabs.h"

#include "core/charts/saved_figures.h"
#include "ui/base/strings.h"

#include <QMenu>
#include <QTabBar>

namespace tiltlab::ui {

FigureTabs::FigureTabs(Workspace& workspace)
    : workspace_(workspace),
      newFigureMenu_(new QMenu(tr("&New Figure"))),
      overview_(new OverviewPage(workspace)) {
    setAccessibleName(tr("Figures"));
    tabBar()->setAccessibleName(tr("Figure tabs"));
    setDocumentMode(true);
    setMovable(true);
    addTab(overview_, tr("Overview"));
    connect(&workspace, &Workspace::openedFromFile, this, [this] { setCurrentWidget(overview_); });
    connect(overview_, &OverviewPage::figureWanted, this, [this](int id) {
        for (FigurePage* figure : pages()) {
            setCurrentWidget(figure->spec().id == id ? figure : currentWidget());
        }
    });
    for (std::size_t index = 0; index < figureKindNames().size(); ++index) {
        const auto kind = static_cast<FigureKind>(index);
        newFigureMenu_->addAction(qs(traitsOf(kind).title), this,
                                  [this, kind] { addFigure({.kind = kind}); });
    }
    setCornerWidget(menuButton("add", tr("New figure"), newFigureMenu_));
    connect(tabBar(), &QTabBar::tabMoved, this, &FigureTabs::store);
    connect(&workspace, &Workspace::snapshotChanged, this, &FigureTabs::followStudy);
}

void FigureTabs::followStudy() {
    OpenStudy* study = workspace_.shownStudy();
    if (study == nullptr) {
        return;
    }
    if (study != owner_) {
        const Names columns = namesOf(study->table()->columns());
        // A follow-up sweep is looked at in the same way as the one before.
        const bool followsUp =
            chosen_ && !study->complete() && study->figures().empty() && columns == ownerColumns_;
        owner_ = study;
        if (!study->complete() && page() == nullptr) {
            showFigure(0); // which fills in as the sweep goes
        }
        ownerColumns_ = columns;
        unreadable_.clear();
        if (followsUp) {
            store();
            return;
        }
        std::vector<FigureSpec> saved;
        for (const std::string& text : study->figures()) {
            if (const std::optional<FigureSpec> spec = readFigure(text)) {
                saved.push_back(*spec);
            } else {
                unreadable_.push_back(text);
            }
        }
        chosen_ = !saved.empty();
        if (chosen_) {
            replaceAll(saved);
        }
    }
    if (!chosen_) {
        replaceAll(defaultFigures(*workspace_.snapshot().table));
    }
    nameTabs();
}

void FigureTabs::replaceAll(const std::vector<FigureSpec>& specs) {
    if (specs != this->specs()) {
        std::ranges::for_each(pages(), [](FigurePage* figure) { delete figure; });
        std::ranges::for_each(specs, [this](const FigureSpec& spec) { addPage(spec); });
        showFigure(0);
    }
}

FigurePage* FigureTabs::addPage(const FigureSpec& spec) {
    auto* added = new FigurePage(workspace_, spec);
    connect(added, &FigurePage::edited, this, &FigureTabs::store);
    connect(added, &FigurePage::idWanted, this, [this, added] {
        FigureSpec numbered = added->spec();
        numbered.id = freeFigureId(specs(), owner_.isNull() ? Notebook() : owner_->notebook());
        added->setSpec(numbered);
    });
    QToolButton* close = iconButton("remove", tr("Close the figure"));
    close->setFixedSize(16, 16);
    close->setIconSize({11, 11});
    close->setFocusPolicy(Qt::NoFocus);
    connect(close, &QToolButton::clicked, this, [this, added] { closeFigure(indexOf(added)); });
    tabBar()->setTabButton(addTab(added, {}), QTabBar::RightSide, close);
    return added;
}

void FigureTabs::addFigure(FigureSpec spec) {
    spec.id = 0; // a copy has no notes
    setCurrentWidget(addPage(spec));
    store();
}

void FigureTabs::closeFigure(int index) {
    if (auto* closing = qobject_cast<FigurePage*>(widget(index))) {
        removeTab(index);
        closing->deleteLater();
        store();
    }
}

void FigureTabs::showFigure(int place) {
    if (const std::vector<FigurePage*> all = pages(); place < std::ssize(all)) {
        setCurrentWidget(all[place]);
    }
}

std::vector<FigurePage*> FigureTabs::pages() const {
    std::vector<FigurePage*> all;
    all.reserve(count());
    for (int index = 0; index < count(); ++index) {
        all.push_back(qobject_cast<FigurePage*>(widget(index)));
    }
    std::erase(all, nullptr);
    return all;
}

std::vector<FigureSpec> FigureTabs::specs() const {
    std::vector<FigureSpec> all;
    std::ranges::transform(pages(), std::back_inserter(all), &FigurePage::spec);
    return all;
}

void FigureTabs::nameTabs() {
    const Snapshot& snapshot = workspace_.snapshot();
    for (FigurePage* figure : pages()) {
        const QString title =
            plainTitle(figureTitle(figure->spec(), specs(), *snapshot.table, snapshot.titles));
        setTabText(indexOf(figure), withoutMnemonic(fontMetrics().elidedText(title, Qt::ElideRight,
                                                                             12 * fontMetrics().height())));
    }
}

void FigureTabs::store() {
    chosen_ = true;
    nameTabs();
    Names texts;
    std::ranges::transform(specs(), std::back_inserter(texts), figureText);
    std::ranges::copy(unreadable_, std::back_inserter(texts));
    if (!owner_.isNull()) {
        owner_->setFigures(texts);
    }
}

} // namespace tiltlab::ui
