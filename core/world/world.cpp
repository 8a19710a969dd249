#include "core/world/world.h"

#include "core/base/cancellation.h"

#include <fmt/core.h>

namespace tiltlab {

void AgentInfo::checkFileName(const std::string& file, const SourceLocation& place) const {
    if (file.empty() != fileSuffix.empty()) {
        throw InputError(place,
                         "an agent of kind '" + name + "' " +
                             (file.empty() ? "needs a file, such as mine" + fileSuffix : "takes no file"));
    }
}

Parameters parametersOf(const Stage& stage, const RunSpec& spec) {
    Parameters parameters = spec.file ? spec.file->parameters : Parameters();
    addNew(parameters, stage.parameters(spec.agent));
    for (const std::shared_ptr<const AgentFile>& measure : spec.measures) {
        addNew(parameters, measure->parameters);
    }
    return parameters;
}

void addOverrides(Settings& some, const Stage& stage, const RunSpec& run) {
    for (const auto& [name, implied] : stage.withImpliedDefaults({run.agent, some, run.seed, run.file})) {
        if (const auto own = run.settings.find(name); own != run.settings.end() && own->second != implied) {
            some.insert(*own);
        }
    }
}

ResultColumns resultColumnsOf(const Stage& stage, const RunSpec& spec) {
    ResultColumns reported = stage.resultColumns(spec.agent);
    for (const std::shared_ptr<const AgentFile>& script : spec.scripts()) {
        for (const Column& metric : script->metrics) {
            if (findNamed(reported.metrics, metric.name) != nullptr) {
                throw InputError(
                    {script->name},
                    fmt::format("the run has another metric called '{}'; rename one of them", metric.name));
            }
            reported.metrics.push_back(metric);
        }
    }
    return reported;
}

const AgentInfo& agentNamed(const World& world, const std::string& kind, const SourceLocation& place) {
    const AgentInfo* agent = findNamed(world.info().agents, kind);
    if (agent == nullptr) {
        throw InputError(place, fmt::format("on a stage of the {} world: {}", world.info().name,
                                            unknownName("agent", kind, namesOf(world.info().agents))));
    }
    return *agent;
}

RunResult simulate(const Stage& stage, const RunSpec& spec, Recording* recording) {
    const std::unique_ptr<Run> run = stage.start(spec, recording);
    while (!run->hasEnded()) {
        run->step();
    }
    return run->result();
}

std::optional<RunResult> simulate(const Stage& stage, const RunSpec& spec, const std::stop_token& stop) {
    const CancellationScope scope(stop);
    try {
        return simulate(stage, spec);
    } catch (const Cancelled&) {
        return std::nullopt;
    }
}

} // namespace tiltlab
