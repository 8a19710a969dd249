// The agents of a stage's other balls, as a run and its rehearsals ask them.
#pragma once

#include "core/rolling/agents/agent.h"
#include "core/rolling/simulation/simulation.h"

namespace tiltlab::rolling {

/// By ball; empty for one that has none, or whose agent gave up.
using Agents = std::vector<Polymorphic<Agent>>;

/// An agent that gives up leaves its ball to roll. Only its error is thrown, as an AgentAbort.
void askOtherBalls(const Simulation& simulation, Agents& agents, std::span<Control> controls);

} // namespace tiltlab::rolling
