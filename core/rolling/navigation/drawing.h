// Shows the global solver's work in replay.
#pragma once

#include "core/paths/space.h"
#include "core/rolling/navigation/global_solver.h"
#include "core/world/recording.h"

namespace tiltlab::rolling {

/// Keeps the planner's own picture of the island that a node of the still deck is on.
void drawIsland(Recording& recording, const GlobalSolver& solver, Node node);

/// Replaces the last one. Legs on decks that move are left out.
void drawItinerary(Recording& recording, const Itinerary& itinerary);

/// Replaces the last route with a sampling planner's, and the rest of its path.
void drawPath(Recording& recording, const Leg& leg, std::span<const paths::Site> rest);

/// Draws a leg on a deck that moves, for this frame.
void drawRide(Recording& recording, const Leg& leg, const Eigen::Isometry3d& placement);

} // namespace tiltlab::rolling
