#include "core/tactics/danger.h"

namespace tiltlab::tactics {

Danger::Danger(const Game& game) : scenario_(game.scenario()) {
    for (const Unit& unit : game.units()) {
        if (unit.isAlive() && unit.team != game.active().team) {
            Cells& reach = enemies_.emplace_back(Enemy{unit.type}).reach;
            for (Cell cell = 0; cell < game.board().size(); ++cell) {
                if (game.board().steps(unit.cell, cell, unit.type->movement) <= unit.type->movePoints) {
                    reach[cell] = true;
                }
            }
        }
    }
}

int Danger::threatAt(Cell cell) const {
    int threat = 0;
    for (const auto& [type, reach] : enemies_) {
        int worst = 0;
        for (const std::size_t known : type->spells) {
            const Spell& spell = scenario_.spells[known];
            if (const int damage = type->actionPoints / spell.cost * spell.damage;
                damage > worst && (spell.origins[cell] & reach).any()) {
                worst = damage;
            }
        }
        threat += worst;
    }
    return threat;
}

double Danger::to(const Unit& unit, Cell cell) const {
    const double share = std::min(1.0, static_cast<double>(threatAt(cell)) / unit.hitPoints);
    return share * share;
}

} // namespace tiltlab::tactics
