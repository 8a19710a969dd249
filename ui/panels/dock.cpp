#include "ui/panels/dock.h"

#include "ui/base/widgets.h"

#include <QAction>
#include <QBoxLayout>
#include <QStackedWidget>
#include <QTabBar>
#include <QToolButton>

namespace tiltlab::ui {

Dock::Dock(const QString& key, const QString& title)
    : QDockWidget(title), tabs_(named(new QTabBar, title)), pages_(new QStackedWidget) {
    setObjectName(key);
    tabs_->setDocumentMode(true);
    tabs_->setDrawBase(false);
    tabs_->setExpanding(false);
    connect(tabs_, &QTabBar::currentChanged, pages_, &QStackedWidget::setCurrentIndex);

    QToolButton* hide = iconButton("remove", tr("Hide %1").arg(title));
    hide->setIconSize({11, 11});
    hide->setFocusPolicy(Qt::NoFocus);
    connect(hide, &QToolButton::clicked, this, &QWidget::close);
    auto* bar = new QWidget;
    bar->setLayout(row({tabs_, nullptr, hide}));
    setTitleBarWidget(bar);

    pages_->setBackgroundRole(QPalette::Base);
    pages_->setAutoFillBackground(true);
    setWidget(pages_);
}

QAction* Dock::addPage(const QString& title, QWidget* page) {
    pages_->addWidget(page);
    tabs_->addTab(title);
    auto* action = new QAction(title, this);
    connect(action, &QAction::triggered, this, [this, page] {
        bringUp(page);
        activateWindow();
        (page->focusProxy() != nullptr ? page : tabs_)->setFocus(Qt::ShortcutFocusReason);
    });
    return action;
}

void Dock::bringUp(QWidget* page) {
    show();
    raise();
    tabs_->setCurrentIndex(pages_->indexOf(page));
}

} // namespace tiltlab::ui
