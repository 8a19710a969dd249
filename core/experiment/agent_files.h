// The files, such as scripts, from which some kinds of agent are made.
#pragma once

#include "core/experiment/experiment.h"
#include "core/world/world.h"

namespace tiltlab {

/// The examples that are built in, by their names without a suffix: all of them, or those with this one.
Names builtInExamples(const std::string& suffix = {});

/// Loads the file of one of the experiment's agents: a built-in name, one that its origin holds, or a path
/// from its folder. Null for a kind that takes none.
std::shared_ptr<const AgentFile> loadAgentFile(const Experiment& experiment, std::size_t agent,
                                               const World& world);

} // namespace tiltlab
