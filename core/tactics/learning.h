// Reinforcement learning in the tactics world: what a learner observes of a battle, and what it is paid for.
#pragma once

#include "core/base/polymorphic.h"
#include "core/tactics/game.h"
#include "core/world/learner.h"

namespace tiltlab::tactics {

LearnerOptions learnerOptions();
Spaces spacesOf(const LearnerSpec& spec, const Scenario& scenario);
void observe(const LearnerSpec& spec, const Game& game, std::span<float> observation);

/// Gives the game of a run.
using GameOf = const Game& (*)(const Run&);

Polymorphic<Learner> makeLearner(const LearnerSpec& spec, GameOf gameOf);

} // namespace tiltlab::tactics
