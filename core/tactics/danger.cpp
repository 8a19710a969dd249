#include "core/tactics/danger.h"

#include "core/tactics/threat_maps.h"

#include <algorithm>

namespace tiltlab::tactics {

Danger::Danger(const Game& game) {
    threats_.reserve(game.units().size());
    for (const Unit& unit : game.units()) {
        if (unit.isAlive() && unit.team != game.active().team) {
            threats_.push_back(game.scenario().threats->of(game.scenario(), *unit.type, unit.cell));
        }
    }
}

int Danger::threatAt(Cell cell) const {
    int threat = 0;
    for (const std::span<const int> ofOne : threats_) {
        threat += ofOne[cell];
    }
    return threat;
}

double Danger::to(const Unit& unit, Cell cell) const {
    const double fraction = std::min(1.0, static_cast<double>(threatAt(cell)) / unit.hitPoints);
    return fraction * fraction;
}

} // namespace tiltlab::tactics
