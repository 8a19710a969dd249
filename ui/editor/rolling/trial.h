// An agent's run on the stage that is being edited.
#pragma once

#include "core/rolling/stage/stage_layout.h"
#include "ui/scene/view_state.h"

namespace tiltlab::ui {

struct Trial {
    QString verdict;
    Guide route;
    Recording recording;
};

Trial trialOf(const rolling::StageLayout& layout, const std::string& agent);

} // namespace tiltlab::ui
