#include "core/rolling/agents/agent.h"

namespace tiltlab::rolling {

// Each is defined in the file of its name.
AgentKind blendAgent();
AgentKind straightAgent();
AgentKind fineControlAgent();

const std::vector<AgentKind>& agentKinds() {
    static const std::vector<AgentKind> kinds{blendAgent(), straightAgent(), fineControlAgent()};
    return kinds;
}

} // namespace tiltlab::rolling
