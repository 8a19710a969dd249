#include "core/world/world.h"

namespace tiltlab {

const AgentInfo& agentNamed(const World& world, const std::string& kind, const Place& place) {
    const AgentInfo* agent = findNamed(world.info().agents, kind);
    if (agent == nullptr) {
        throw InputError(place, unknownName("agent", kind, namesOf(world.info().agents)));
    }
    return *agent;
}

RunResult simulate(const Stage& stage, const RunSpec& spec, Recording* recording) {
    const std::unique_ptr<Run> run = stage.start(spec, recording);
    while (run->step({})) {
    }
    return run->result();
}

std::optional<RunResult> simulate(const Stage& stage, const RunSpec& spec, const std::stop_token& stop) {
    const std::unique_ptr<Run> run = stage.start(spec, nullptr);
    while (run->step({})) {
        if (stop.stop_requested()) {
            return std::nullopt;
        }
    }
    return run->result();
}

} // namespace tiltlab
