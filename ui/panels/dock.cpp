#include "ui/panels/dock.h"

#include "ui/base/widgets.h"

#include <QAction>
#include <QBoxLayout>
#include <QEvent>
#include <QPainter>
#include <QStackedWidget>
#include <QTabBar>
#include <QToolButton>

namespace tiltlab::ui {

namespace {

/// Passes the mouse on to the dock, so that a tab drags it as the rest of the title bar does.
class TitleTabs : public QTabBar {
protected:
    bool event(QEvent* event) override {
        const bool handled = QTabBar::event(event);
        if (event->isSinglePointEvent() && event->type() != QEvent::Wheel) {
            event->ignore();
        }
        return handled;
    }
};

} // namespace

Dock::Dock(const QString& key, const QString& title)
    : QDockWidget(title), tabs_(named(new TitleTabs, title)), pages_(new QStackedWidget) {
    setObjectName(key);
    tabs_->setDocumentMode(true);
    tabs_->setDrawBase(false);
    tabs_->setExpanding(false);
    connect(tabs_, &QTabBar::currentChanged, pages_, &QStackedWidget::setCurrentIndex);

    QToolButton* hide = iconButton("remove", tr("Hide %1").arg(title));
    QToolButton* fill = iconButton("fill", tr("Fill the window with %1 (F11)").arg(title));
    for (QToolButton* button : {fill, hide}) {
        button->setIconSize({11, 11});
        button->setFocusPolicy(Qt::NoFocus);
    }
    connect(fill, &QToolButton::clicked, this, &Dock::fillingWanted);
    connect(hide, &QToolButton::clicked, this, &QWidget::close);
    auto* bar = new QWidget;
    bar->setLayout(row({tabs_, nullptr, fill, hide}));
    setTitleBarWidget(bar);

    pages_->setBackgroundRole(QPalette::Base);
    pages_->setAutoFillBackground(true);
    setWidget(pages_);
}

void Dock::paintEvent(QPaintEvent* /*event*/) {
    if (isFloating()) { // with a title bar of its own it has no frame
        QPainter painter(this);
        painter.setPen(palette().color(QPalette::PlaceholderText));
        painter.drawRect(rect().adjusted(0, 0, -1, -1));
    }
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
