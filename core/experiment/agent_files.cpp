#include "core/experiment/agent_files.h"

#include "core/base/built_in_files.h"

#include <fmt/core.h>

namespace tiltlab {
namespace {

constexpr std::string_view measuresFolder = "measures/";

bool isExample(const std::string& path) {
    return path.starts_with("scripts/") || path.starts_with("policies/");
}

Names builtInScripts(bool areMeasures, const std::string& suffix) {
    Names stems;
    for (const auto& [name, bytes] : builtInFiles()) {
        if ((areMeasures ? name.starts_with(measuresFolder) : isExample(name)) &&
            (suffix.empty() || suffixOf(name) == suffix)) {
            stems.push_back(stemOf(name));
        }
    }
    return stems;
}

/// Gives a fault the file's whole name, and the field that names the file.
std::shared_ptr<const AgentFile>
loadScriptAt(const Origin& origin, const std::string& name, const SourceLocation& place,
             const std::function<std::shared_ptr<const AgentFile>(const std::string& text)>& load) {
    const std::string text = agentFileText(origin, name, place);
    try {
        return load(text);
    } catch (const InputError& error) {
        throw InputError({FileSource(origin.folder).describe(name), error.place().line, place.field},
                         error.cause());
    }
}

} // namespace

Names builtInExamples(const std::string& suffix) {
    return builtInScripts(false, suffix);
}

Names builtInMeasures() {
    return builtInScripts(true, {});
}

std::string agentFileText(const Origin& origin, const std::string& name, const SourceLocation& askedFrom) {
    if (const auto stored = origin.agentFiles.find(name); stored != origin.agentFiles.end()) {
        return stored->second;
    }
    for (const auto& [path, text] : builtInFiles()) {
        if ((isExample(path) || path.starts_with(measuresFolder)) && stemOf(path) == name) {
            return text;
        }
    }
    return FileSource(origin.folder).read(name, askedFrom);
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
    return loadScriptAt(origin, setup.file, place, [&](const std::string& text) {
        return world.loadAgentFile(setup.kind, setup.file, text);
    });
}

std::shared_ptr<const AgentFile> loadMeasure(const Experiment& experiment, std::size_t measure,
                                             const World& world) {
    const std::string& name = experiment.measures[measure];
    const Origin& origin = experiment.origin;
    const SourceLocation place = origin.at(fmt::format("measures.{}", measure));
    if (world.info().scriptSuffix.empty()) {
        throw InputError(
            place, fmt::format("the {} world runs no scripts, and so has no measures", world.info().name));
    }
    if (suffixOf(name).empty() && !contains(builtInMeasures(), name) && !origin.agentFiles.contains(name) &&
        !FileSource(origin.folder).exists(name)) {
        throw InputError(place, unknownName("measure", name, builtInMeasures()));
    }
    return loadScriptAt(origin, name, place,
                        [&](const std::string& text) { return world.loadMeasure(name, text); });
}

} // namespace tiltlab
