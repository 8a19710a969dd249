// The files, such as scripts, from which some kinds of agent and all measures are made.
#pragma once

#include "core/experiment/experiment.h"
#include "core/world/world.h"

namespace tiltlab {

/// The examples that are built in, by their names without a suffix: all of them, or those with this one.
Names builtInExamples(const std::string& suffix = {});
/// The same of measures.
Names builtInMeasures();

/// The text of an agent's or a measure's file: a built-in name, one that the origin holds, or a path from its
/// folder.
std::string agentFileText(const Origin& origin, const std::string& name,
                          const SourceLocation& askedFrom = {});

/// Loads the file of one of the experiment's agents. Null for a kind that takes none.
std::shared_ptr<const AgentFile> loadAgentFile(const Experiment& experiment, std::size_t agent,
                                               const World& world);
std::shared_ptr<const AgentFile> loadMeasure(const Experiment& experiment, std::size_t measure,
                                             const World& world);

} // namespace tiltlab
