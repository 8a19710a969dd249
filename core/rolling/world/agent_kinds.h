// Every kind of agent of the rolling world, and what each takes and reports on a stage.
#pragma once

#include "core/rolling/agents/agent.h"

namespace tiltlab::rolling {

const std::vector<AgentKind>& agentKinds();
/// Throws when there is no kind of this name.
const AgentKind& agentKind(const std::string& name);

/// All that this kind of agent takes, with the stage's defaults and the names of its balls as choices.
/// Without a kind, what every run takes.
Parameters parametersOn(const StageLayout& layout, const std::string& agent);

/// What runs of this kind of agent report, with what the stage's tasks and the agents of its other balls add.
ResultColumns resultColumnsOn(const StageLayout& layout, const std::string& agent);

} // namespace tiltlab::rolling
