#include "core/rolling/agents/other_agents.h"

#include "core/base/cancellation.h"

namespace tiltlab::rolling {

void askOtherBalls(const Simulation& simulation, Agents& agents, std::span<Control> controls) {
    for (std::size_t ball = player + 1; ball < agents.size(); ++ball) {
        cancellationPoint();
        controls[ball] = {};
        try {
            if (agents[ball] && simulation.scene().isPresent(ball)) {
                controls[ball] = agents[ball]->control(simulation.observe(ball));
            }
        } catch (const AgentAbort& reason) {
            if (std::string_view(reason.outcome) == AgentAbort::error) {
                throw;
            }
            agents[ball] = {};
        }
    }
}

} // namespace tiltlab::rolling
