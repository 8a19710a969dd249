#include "core/rolling/agents/agent.h"

#include <algorithm>

namespace tiltlab::rolling {

// Each is defined in the file of its name.
AgentKind blendAgent();
AgentKind straightAgent();
AgentKind fineControlAgent();
AgentKind steeringAgent();
AgentKind adaptiveAgent();
AgentKind navigatorAgent();
AgentKind patrolAgent();
AgentKind scriptAgent();

const std::vector<AgentKind>& agentKinds() {
    static const std::vector<AgentKind> kinds{blendAgent(),    straightAgent(), fineControlAgent(),
                                              steeringAgent(), adaptiveAgent(), navigatorAgent(),
                                              patrolAgent(),   scriptAgent()};
    return kinds;
}

Settings withDefaults(Settings settings, const AgentFile* file, const StageLayout& layout) {
    for (const Parameter& own :
         file != nullptr ? std::span(file->parameters) : std::span<const Parameter>()) {
        settings.try_emplace(own.name, own.byDefault);
    }
    settings.insert(layout.defaults.begin(), layout.defaults.end());
    return settings;
}

const AgentKind& agentKind(const std::string& name) {
    const auto found =
        std::ranges::find(agentKinds(), name, [](const AgentKind& kind) { return kind.info.name; });
    if (found == agentKinds().end()) {
        throw InputError("this version of Tiltlab has no agent '" + name + "'");
    }
    return *found;
}

} // namespace tiltlab::rolling
