#include "ui/panels/figures/figure_tabs.h"

#include "ui/base/strings.h"

#include <QMenu>
#include <QPainter>
#include <QTabBar>

namespace tiltlab::ui {

FigureTabs::FigureTabs(Workspace& workspace)
    : workspace_(workspace), newFigureMenu_(new QMenu(tr("&New Figure"))) {
    setAccessibleName(tr("Figures"));
    tabBar()->setAccessibleName(tr("Figure tabs"));
    setDocumentMode(true);
    setMovable(true);
    for (std::size_t index = 0; index < figureKindNames().size(); ++index) {
        const auto kind = static_cast<FigureKind>(index);
        newFigureMenu_->addAction(qs(traitsOf(kind).title), this,
                                  [this, kind] { addFigure({.kind = kind}); });
    }
    setCornerWidget(menuButton("add", tr("New figure"), newFigureMenu_));
    connect(tabBar(), &QTabBar::tabMoved, this, &FigureTabs::store);
    connect(&workspace, &Workspace::snapshotChanged, this, &FigureTabs::followStudy);
}

void FigureTabs::paintEvent(QPaintEvent* event) {
    QTabWidget::paintEvent(event);
    if (count() == 0) {
        QPainter painter(this);
        painter.setPen(palette().color(QPalette::PlaceholderText));
        painter.drawText(rect(), Qt::AlignCenter, tr("Add a figure with Figure > New Figure."));
    }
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
        while (count() > 0) {
            delete widget(count() - 1);
        }
        std::ranges::for_each(specs, [this](const FigureSpec& spec) { addPage(spec); });
    }
}

FigurePage* FigureTabs::addPage(const FigureSpec& spec) {
    auto* added = new FigurePage(workspace_, spec);
    connect(added, &FigurePage::edited, this, &FigureTabs::store);
    QToolButton* close = iconButton("remove", tr("Close the figure"));
    close->setFixedSize(16, 16);
    close->setIconSize({11, 11});
    close->setFocusPolicy(Qt::NoFocus);
    connect(close, &QToolButton::clicked, this, [this, added] { closeFigure(indexOf(added)); });
    tabBar()->setTabButton(addTab(added, {}), QTabBar::RightSide, close);
    return added;
}

void FigureTabs::addFigure(const FigureSpec& spec) {
    setCurrentWidget(addPage(spec));
    store();
}

void FigureTabs::closeFigure(int index) {
    if (QWidget* closing = widget(index)) {
        removeTab(index);
        closing->deleteLater();
        store();
    }
}

std::vector<FigureSpec> FigureTabs::specs() const {
    std::vector<FigureSpec> all(count());
    for (int index = 0; index < count(); ++index) {
        all[index] = qobject_cast<FigurePage*>(widget(index))->spec();
    }
    return all;
}

void FigureTabs::nameTabs() {
    const std::vector<FigureSpec> all = specs();
    for (int index = 0; const FigureSpec& spec : all) {
        QString title = qs(traitsOf(spec.kind).title);
        const ColumnData* metric = workspace_.snapshot().table->find(spec.metric);
        if (std::ranges::count(all, spec.kind, &FigureSpec::kind) > 1 && metric != nullptr) {
            title += ": " + plainTitle(inSentence(workspace_.snapshot().titles.of(*metric)));
        }
        title = spec.style.contains("title") ? plainTitle(spec.style.at("title")) : title;
        setTabText(index++, withoutMnemonic(fontMetrics().elidedText(title, Qt::ElideRight,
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
