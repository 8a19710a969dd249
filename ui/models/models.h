// All the models of one window.
#pragma once

#include "ui/models/experiment_document.h"
#include "ui/models/replay_controller.h"
#include "ui/models/sweeper.h"

namespace tiltlab::ui {

struct Models {
    explicit Models(const Worlds& worlds) : document(worlds), workspace(worlds) {}

    ExperimentDocument document;
    Workspace workspace;
    Sweeper sweeper{workspace};
    ReplayController replay{workspace};
};

} // namespace tiltlab::ui
