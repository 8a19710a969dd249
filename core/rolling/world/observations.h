// What a run of the rolling world lets the outside observe of the player's ball.
#pragma once

#include "core/rolling/simulation/simulation.h"

namespace tiltlab::rolling {

Parameters declareObservations(const Simulation& simulation);
/// A number for each that is declared.
std::vector<double> observationsOf(const Simulation& simulation);

} // namespace tiltlab::rolling
