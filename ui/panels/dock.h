// A dock whose title bar is the tabs of its pages, which saves a row on a small screen.
#pragma once

#include <QDockWidget>

class QStackedWidget;
class QTabBar;

namespace tiltlab::ui {

class Dock : public QDockWidget {
    Q_OBJECT

public:
    /// `key` names it in the remembered layout.
    Dock(const QString& key, const QString& title);

    /// Returns an action that brings the page to the front and gives it the focus.
    QAction* addPage(const QString& title, QWidget* page);
    void bringUp(QWidget* page);

signals:
    void fillingWanted();

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QTabBar* tabs_;
    QStackedWidget* pages_;
};

} // namespace tiltlab::ui
