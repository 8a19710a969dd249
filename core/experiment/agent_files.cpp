#include "core/experiment/agent_files.h"

#include "core/experiment/library.h"

#include <fmt/core.h>

namespace tiltlab {

Names builtInExamples(const std::string& suffix) {
    Names stems;
    for (const auto& [name, bytes] : builtInFiles()) {
        if (name.starts_with("scripts/") && (suffix.empty() || suffixOf(name) == suffix)) {
            stems.push_back(stemOf(name));
        }
    }
    return stems;
}

std::shared_ptr<const AgentFile> loadAgentFile(const Experiment& experiment, std::size_t agent,
                                               const World& world) {
    const AgentSetup& setup = experiment.agents[agent];
    const Origin& origin = experiment.origin;
    const AgentInfo& kind = agentNamed(world, setup.kind, origin.at(fmt::format("agent.{}.kind", agent)));
    const SourceLocation place = origin.at(fmt::format("agent.{}.file", agent));
    kind.checkFileName(setup.file, place);
    if (setup.file.empty()) {
        return nullptr;
    }
    std::string text;
    if (const auto stored = origin.agentFiles.find(setup.file); stored != origin.agentFiles.end()) {
        text = stored->second;
    } else if (contains(builtInExamples(kind.fileSuffix), setup.file)) {
        text = builtInFiles().at("scripts/" + setup.file + kind.fileSuffix);
    } else {
        text = FileSource(origin.folder).read(setup.file, place);
    }
    try {
        return world.loadAgentFile(setup.kind, setup.file, text);
    } catch (const InputError& error) {
        throw InputError({FileSource(origin.folder).describe(setup.file), error.place().line, place.field},
                         error.cause());
    }
}

} // namespace tiltlab
