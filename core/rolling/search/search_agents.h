// The agents that look ahead. Each is defined in the file of its name.
#pragma once

#include "core/rolling/agents/agent.h"

namespace tiltlab::rolling {

AgentKind lookaheadAgent();
AgentKind solverAgent();

} // namespace tiltlab::rolling
