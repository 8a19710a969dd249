#include "core/rolling/world/agent_kinds.h"

#include "core/rolling/learning/learning.h"
#include "core/rolling/script/script_agent.h"
#include "core/rolling/search/search_agents.h"
#include "core/rolling/stage/implied_defaults.h"
#include "core/rolling/stage/parameters.h"
#include "core/rolling/tasks/task_kinds.h"
#include "core/rolling/world/rolling_world.h"

#include <algorithm>

namespace tiltlab::rolling {

const std::vector<AgentKind>& agentKinds() {
    static const std::vector<AgentKind> kinds{blendAgent(),    straightAgent(), fineControlAgent(),
                                              steeringAgent(), adaptiveAgent(), navigatorAgent(),
                                              patrolAgent(),   solverAgent(),   lookaheadAgent(),
                                              scriptAgent(),   recordedAgent(), policyAgent(world)};
    return kinds;
}

const AgentKind& agentKind(const std::string& name) {
    const auto found =
        std::ranges::find(agentKinds(), name, [](const AgentKind& kind) { return kind.info.name; });
    if (found == agentKinds().end()) {
        throw InputError("this version of Tiltlab has no agent '" + name + "'");
    }
    return *found;
}

Parameters parametersOn(const StageLayout& layout, const std::string& agent) {
    Parameters parameters = agent.empty() ? Parameters() : agentNamed(world(), agent, {}).parameters;
    for (const TaskKind& task : taskKinds()) {
        addNew(parameters, task.isOn(layout) ? task.parameters(layout) : Parameters());
    }
    addNew(parameters, parameter::all());
    Settings defaults;
    addStageDefaults(defaults, layout);
    for (Parameter& parameter : parameters) {
        // A choice that the stage makes for other agents is none for this one.
        const Value& chosen = parameter.in(defaults);
        parameter.byDefault = parameter.choices.empty() || contains(parameter.choices, toText(chosen))
                                  ? chosen
                                  : parameter.byDefault;
        if (contains(parameter.choices, ownBallName)) {
            std::ranges::for_each(layout.otherBalls,
                                  [&](const OtherBalls& group) { addOnce(parameter.choices, group.name); });
        }
    }
    return parameters;
}

ResultColumns resultColumnsOn(const StageLayout& layout, const std::string& agent) {
    ResultColumns reported = commonResultColumns();
    if (!layout.otherBalls.empty()) {
        reported.metrics.push_back(collisionsMetric());
    }
    for (const TaskKind& task : taskKinds()) {
        if (task.isOn(layout)) {
            task.declare(reported);
        }
    }
    Names aborts;
    if (!agent.empty()) {
        std::ranges::copy(agentKind(agent).metrics, std::back_inserter(reported.metrics));
        aborts = agentKind(agent).abortOutcomes;
    }
    for (const OtherBalls& group : layout.otherBalls) {
        if (contains(agentKind(group.agent).abortOutcomes, AgentAbort::error)) {
            addOnce(aborts, AgentAbort::error);
        }
    }
    std::ranges::transform(aborts, std::back_inserter(reported.outcomes),
                           [](const std::string& name) { return Outcome{name}; });
    return reported;
}

} // namespace tiltlab::rolling
