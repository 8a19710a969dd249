// The kind `script`: an agent that a user has written in Lua.
#pragma once

#include "core/rolling/agents/agent.h"

namespace tiltlab::rolling {

AgentKind scriptAgent();

} // namespace tiltlab::rolling
