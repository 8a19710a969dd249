// The texts that the stage editor starts from.
#pragma once

#include "ui/editor/stage/stage_document.h"

namespace tiltlab::ui {

StageDraft newRollingStage();
StageDraft newBoard();

/// Of a stage file; or of a new stage that has this mesh as its body, or this level as its base. `copy` holds
/// the files of one that is not on the disk, and may be null.
StageDraft draftOf(const std::string& name, const StageFiles* copy);

} // namespace tiltlab::ui
