// What stands in place of the figures until there is a study.
#pragma once

#include "ui/models/experiment_document.h"

#include <QWidget>

namespace tiltlab::ui {

class WelcomePage : public QWidget {
    Q_OBJECT

public:
    WelcomePage(ExperimentDocument& document, QAction& run, QAction& open);
};

} // namespace tiltlab::ui
