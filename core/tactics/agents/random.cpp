// The baseline. It walks anywhere, but wastes no spell on empty ground, which would make it no opponent.
#include "core/tactics/agents/player.h"

namespace tiltlab::tactics {
namespace {

class RandomPlayer : public Player {
public:
    explicit RandomPlayer(RandomStream random) : random_(random) {}

    void takeTurn(Game& game) override {
        game.spectator().entered("Random");
        const std::vector<Stop> stops = game.reach();
        game.moveTo(stops[random_.below(stops.size())].cell);
        while (game.turnGoesOn() && castAny(game)) {
        }
    }

private:
    bool castAny(Game& game) {
        const Unit& self = game.active();
        Best<std::pair<const Spell*, Cell>> any(random_);
        for (const std::size_t known : self.type->spells) {
            const Spell& spell = game.scenario().spells[known];
            for (const Unit& unit : game.units()) {
                const int change = unit.isAlive() ? unit.changeBy(spell) : 0;
                if ((unit.team == self.team ? change > 0 : change < 0) && spell.cost <= self.actionPoints &&
                    spell.reaches(game.board(), self.cell, unit.cell)) {
                    any.offer(0, {&spell, unit.cell});
                }
            }
        }
        if (!any.isEmpty()) {
            game.cast(*any.choice().first, any.choice().second);
        }
        return !any.isEmpty();
    }

    RandomStream random_;
};

} // namespace

PlayerKind randomPlayer() {
    return {{"random", "Walks to any cell, then casts at any enemy or hurt friend within range"},
            [](const PlayerContext& context) { return std::make_unique<RandomPlayer>(context.random); }};
}

} // namespace tiltlab::tactics
