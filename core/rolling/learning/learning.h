// Reinforcement learning in the rolling world: a learner that is trained outside, and the agent that runs the
// result.
#pragma once

#include "core/rolling/agents/agent.h"
#include "core/rolling/simulation/simulation.h"
#include "core/world/learner.h"

namespace tiltlab::rolling {

LearnerOptions learnerOptions();
Spaces spacesOf(const LearnerSpec& spec);

/// Gives the simulation of a run.
using SimulationOf = const Simulation& (*)(const Run&);

/// For a fresh run, whose player's ball has these settings.
Polymorphic<Learner> makeLearner(const LearnerSpec& spec, const Run& run, SimulationOf simulationOf,
                                 std::shared_ptr<const Settings> settings);

/// `world` is asked only once a file is loaded, since the world is made of its kinds.
AgentKind policyAgent(const World& (*world)());

} // namespace tiltlab::rolling
