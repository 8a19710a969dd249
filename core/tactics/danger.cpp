#include "core/tactics/danger.h"

namespace tiltlab::tactics {

Danger::Danger(const Game& game) : scenario_(game.scenario()) {
    for (const Unit& unit : game.units()) {
        if (unit.isAlive() && unit.team != game.active().team) {
            const UnitType& type = *unit.type;
            enemies_.push_back({&type, unit.cell,
                                type.movePoints * (type.movement == Movement::Diagonal ? 2 : 1),
                                game.board().within(unit.cell, type.movePoints, type.movement)});
        }
    }
}

bool Danger::canStrike(const Enemy& enemy, const Spell& spell, Cell cell) const {
    const Cells& origins = spell.origins[cell];
    return scenario_.board.distance(enemy.cell, cell) <= enemy.stride + spell.range + spell.area &&
           std::ranges::any_of(enemy.reach, [&](Cell from) { return origins[from]; });
}

int Danger::threatAt(Cell cell) const {
    int threat = 0;
    for (const Enemy& enemy : enemies_) {
        int worst = 0;
        for (const std::size_t known : enemy.type->spells) {
            const Spell& spell = scenario_.spells[known];
            if (const int damage = enemy.type->actionPoints / spell.cost * spell.damage;
                damage > worst && canStrike(enemy, spell, cell)) {
                worst = damage;
            }
        }
        threat += worst;
    }
    return threat;
}

double Danger::to(const Unit& unit, Cell cell) const {
    const double fraction = std::min(1.0, static_cast<double>(threatAt(cell)) / unit.hitPoints);
    return fraction * fraction;
}

} // namespace tiltlab::tactics
