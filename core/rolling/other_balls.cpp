#include "core/rolling/other_balls.h"

#include "core/rolling/agents/agent.h"
#include "core/rolling/parameters.h"
#include "core/rolling/patrol/obstacles.h"
#include "core/rolling/patrol/rounds.h"
#include "core/rolling/rolling_world.h"

namespace tiltlab::rolling {
namespace {

std::shared_ptr<const AgentFile> readAgentFile(const OtherBalls& group, FileSource& files) {
    const std::string& text = files.read(group.fileName, group.place);
    try {
        return world().loadAgentFile(group.agent, group.fileName, text);
    } catch (const InputError& error) {
        throw InputError({files.describe(group.fileName), error.place().line}, error.cause());
    }
}

} // namespace

Parameters parametersOn(const StageLayout& layout, const std::string& agent) {
    Parameters parameters = agentNamed(world(), agent, {}).parameters;
    addNew(parameters, layout.ranges.empty() ? Parameters() : Rounds::parameters());
    addNew(parameters, layout.obstacles.empty() ? Parameters() : Obstacles::parameters());
    addNew(parameters, world().info().parameters);
    for (Parameter& parameter : parameters) {
        // A choice that the stage makes for other agents is none for this one.
        const Value& chosen = parameter.in(layout.defaults);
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

void enlistOtherBalls(StageLayout& layout, FileSource& files) {
    using namespace parameter;
    for (OtherBalls& group : layout.otherBalls) {
        agentNamed(world(), group.agent, group.place).checkFileName(group.fileName, group.place);
        group.file = group.fileName.empty() ? nullptr : readAgentFile(group, files);
        Parameters parameters = group.file ? group.file->parameters : Parameters();
        addNew(parameters, parametersOn(layout, group.agent));
        for (const auto& [name, value] : group.settings) {
            parameterNamed(parameters, name, group.place).check(value, group.place);
            if (contains(namesOf(ofTheWholeRun()), name)) {
                throw InputError(group.place,
                                 name + " holds for the whole run, and cannot be set for one ball");
            }
        }
    }
}

} // namespace tiltlab::rolling
