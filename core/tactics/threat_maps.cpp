#include "core/tactics/threat_maps.h"

#include <algorithm>

namespace tiltlab::tactics {
namespace {

std::vector<int> threatsOf(const Scenario& scenario, const UnitType& type, Cell from) {
    const Board& board = scenario.board;
    const std::span<const Cell> reach = board.within(from, type.movePoints, type.movement);
    const int stride =
        type.movePoints * (type.movement == Movement::Diagonal ? 2 : 1); // as ranges are measured
    std::vector<int> threats(board.size());
    for (const std::size_t known : type.spells) {
        const Spell& spell = scenario.spells[known];
        const int damage = type.actionPoints / spell.cost * spell.damage;
        for (Cell cell = 0; cell < board.size(); ++cell) {
            if (damage > threats[cell] && board.distance(from, cell) <= stride + spell.range + spell.area &&
                std::ranges::any_of(reach, [&](Cell origin) { return spell.origins[cell][origin]; })) {
                threats[cell] = damage;
            }
        }
    }
    return threats;
}

} // namespace

std::span<const int> ThreatMaps::of(const Scenario& scenario, const UnitType& type, Cell from) {
    Map& map = maps_[(&type - scenario.types.data()) * scenario.board.size() + from];
    std::call_once(map.made, [&] { map.threats = threatsOf(scenario, type, from); });
    return map.threats;
}

} // namespace tiltlab::tactics
