#include "ui/panels/panel_filler.h"

#include <QDockWidget>

namespace tiltlab::ui {

void PanelFiller::toggle(const QWidget* within) {
    if (!before_.isEmpty()) {
        restore();
        return;
    }
    before_ = window_.saveState();
    bool isDock = false;
    for (QDockWidget* dock : window_.findChildren<QDockWidget*>(Qt::FindDirectChildrenOnly)) {
        const bool fills = dock->isAncestorOf(within);
        isDock = isDock || fills;
        if (fills) {
            dock->setFloating(false);
        }
        dock->setVisible(fills);
    }
    window_.centralWidget()->setVisible(!isDock);
}

void PanelFiller::restore() {
    if (!before_.isEmpty()) {
        window_.centralWidget()->show();
        window_.restoreState(std::exchange(before_, {}));
    }
}

} // namespace tiltlab::ui
