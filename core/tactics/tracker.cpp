#include "core/tactics/tracker.h"

#include "core/tactics/pieces.h"

namespace tiltlab::tactics {
namespace {

constexpr int beatsOfASpell = 3;
/// Time stands still from here on, which bounds the memory of the longest game.
constexpr int lastFrame = 180'000;

} // namespace

Tracker::Tracker(const Scenario& scenario) : board_(scenario.board) {
    for (const Placement& unit : scenario.units) {
        state_.places.emplace_back(centreOf(board_, unit.cell));
        state_.tracks.push_back({unit.name, 0, {*state_.places.back()}});
    }
}

void Tracker::pass(int beats) {
    for (; beats > 0 && state_.frame < lastFrame; --beats) {
        state_.frame += Track::stride;
        for (std::size_t unit = 0; unit < state_.tracks.size(); ++unit) {
            if (state_.places[unit]) {
                state_.tracks[unit].follow(state_.frame, *state_.places[unit]);
            }
        }
        beatPassed();
    }
}

void Tracker::moved(const Game& game, std::span<const Cell> path) {
    for (const Cell cell : path.subspan(1)) {
        state_.places[game.activeIndex()] = centreOf(board_, cell);
        pass(1);
    }
}

void Tracker::cast(const Game& game, const Spell& /*spell*/, Cell /*target*/, std::span<const Hit> hits) {
    pass(beatsOfASpell);
    for (const Hit& hit : hits) {
        if (!game.units()[hit.unit].isAlive()) {
            state_.places[hit.unit].reset();
        }
    }
}

void Tracker::entered(std::string_view /*state*/) {
    pass(1);
}

} // namespace tiltlab::tactics
