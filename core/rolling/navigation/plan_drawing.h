// Shows the planners' work in replay.
#pragma once

#include "core/rolling/navigation/planner.h"
#include "core/world/recording.h"

namespace tiltlab::rolling {

/// Draws every so many rows and columns of an island's cells, as a layer that stays.
void drawGrid(Recording& recording, const WalkableGrid& grid, int island);

/// Draws a graph's edges on the ground under its nodes, as a layer that stays.
void drawGraph(Recording& recording, const LayerStyle& layer, std::span<const std::array<Node, 2>> edges,
               const std::function<Vec3(Node)>& positionOf, double radius);

/// Replaces the route that is shown with a plan's. Legs on layers that move are left out.
void drawPlan(Recording& recording, const GlobalPlan& plan);

/// Replaces the route that is shown with a live leg's, and the rest of its path.
void drawLiveLeg(Recording& recording, const Leg& leg, std::span<const paths::State> rest);

/// Draws a leg on a layer that moves, for this frame.
void drawRide(Recording& recording, const Leg& leg, const Eigen::Isometry3d& placement);

} // namespace tiltlab::rolling
