// From what a stage file states to what the ball meets.
#pragma once

#include "core/rolling/stage/stage_layout.h"
#include "core/rolling/stage/stage_spec.h"

namespace tiltlab::rolling {

/// Gives a mesh file's model, as `readModel` does.
using ModelSource = std::function<const Model&(const std::string& path, const SourceLocation& askedFrom)>;

/// Whether a stage must have its start and a goal. One that is being edited need not.
enum class Finished : std::uint8_t { No, Yes };

StageLayout buildStage(const StageSpec& spec, const ModelSource& models, Finished finished = Finished::Yes);

/// Reads each mesh file once.
StageLayout buildStage(const StageSpec& spec, FileSource& files, Finished finished = Finished::Yes,
                       int simulationVersion = newestSimulation);

} // namespace tiltlab::rolling
