#include "core/rolling/world/other_balls.h"

#include "core/rolling/stage/parameters.h"
#include "core/rolling/world/agent_kinds.h"
#include "core/rolling/world/rolling_world.h"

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

void enlistOtherBalls(StageLayout& layout, FileSource& files) {
    using namespace parameter;
    for (OtherBalls& group : layout.otherBalls) {
        agentNamed(world(), group.agent, group.place).checkFileName(group.fileName, group.place);
        if (agentKind(group.agent).rehearses) {
            throw InputError(group.place, "an agent of kind '" + group.agent +
                                              "' can steer only the ball whose run it is");
        }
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
