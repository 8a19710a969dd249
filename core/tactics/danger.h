// The danger value: how much of a unit's life its enemies could take before its next turn.
#pragma once

#include "core/tactics/game.h"

namespace tiltlab::tactics {

/// To the active unit's team, as the game stands when this is made.
class Danger {
public:
    explicit Danger(const Game& game);

    /// The sum over the enemies of what each could do there by walking and then repeating one spell, with no
    /// unit in its way.
    int threatAt(Cell cell) const;
    /// From 0 to 1: the square of the share of the unit's hit points that is threatened, so that a scratch
    /// counts for little.
    double to(const Unit& unit, Cell cell) const;

private:
    std::vector<std::span<const int>> threats_; ///< each enemy's, by cell
};

} // namespace tiltlab::tactics
