// All the models of one window.
#pragma once

#include "ui/models/experiment_document.h"
#include "ui/models/replay_controller.h"
#include "ui/models/sweeper.h"

namespace tiltlab::ui {

struct Models {
    explicit Models(const Worlds& worlds) : document(worlds), workspace(worlds) {
        // While a sweep runs, a reader could keep its study from becoming one file.
        const auto offerStudies = [this] {
            document.setEarlierStudies(sweeper.state() == Sweeper::State::Idle ? workspace.simulatedStudies()
                                                                               : std::vector<Path>());
        };
        QObject::connect(&workspace, &Workspace::studiesChanged, &document, offerStudies);
        QObject::connect(&sweeper, &Sweeper::changed, &document, offerStudies);
    }

    ExperimentDocument document;
    Workspace workspace;
    Sweeper sweeper{workspace};
    ReplayController replay{workspace};
};

} // namespace tiltlab::ui
