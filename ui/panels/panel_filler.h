// Lets one panel fill the window, and brings the others back.
#pragma once

#include <QMainWindow>

namespace tiltlab::ui {

class PanelFiller {
public:
    explicit PanelFiller(QMainWindow& window) : window_(window) {}

    /// The dock or the centre that holds this widget fills the window; if one does already, all return.
    void toggle(const QWidget* within);
    void restore();

private:
    QMainWindow& window_;
    QByteArray before_; ///< the docks' layout; empty unless a panel fills the window
};

} // namespace tiltlab::ui
