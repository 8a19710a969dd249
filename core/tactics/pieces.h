// The board and its units as shapes. A cell is a metre wide, and the map's first row lies furthest along y.
#pragma once

#include "core/tactics/scenario.h"
#include "core/world/scene.h"

namespace tiltlab::tactics {

/// Of the ball that hovers over the active unit. The view's floor tiles are five times as wide.
inline constexpr float markerRadius = 0.2F;

Point centreOf(const Board& board, Cell cell, float height = 0);

/// The ground, with its rocks and trees.
Shape boardShape(const Board& board);
/// About the origin.
Shape pieceShape(const Scenario& scenario, const Placement& unit);
/// The board, and the units where they start.
Scene openingScene(const Scenario& scenario);

/// The place of a team's colour in the view's palette.
int paletteIndexOf(int team);

} // namespace tiltlab::tactics
