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
        places_.emplace_back(centreOf(board_, unit.cell));
        tracks_.push_back({unit.name, 0, {*places_.back()}});
    }
}

void Tracker::pass(int beats) {
    for (; beats > 0 && frame_ < lastFrame; --beats) {
        frame_ += Track::stride;
        for (std::size_t unit = 0; unit < tracks_.size(); ++unit) {
            if (places_[unit]) {
                tracks_[unit].follow(frame_, *places_[unit]);
            }
        }
        beatPassed();
    }
}

void Tracker::moved(const Game& game, std::span<const Cell> path) {
    for (const Cell cell : path.subspan(1)) {
        places_[game.activeIndex()] = centreOf(board_, cell);
        pass(1);
    }
}

void Tracker::cast(const Game& game, const Spell& /*spell*/, Cell /*target*/, std::span<const Hit> hits) {
    pass(beatsOfASpell);
    for (const Hit& hit : hits) {
        if (!game.units()[hit.unit].isAlive()) {
            places_[hit.unit].reset();
        }
    }
}

void Tracker::entered(std::string_view /*state*/) {
    pass(1);
}

} // namespace tiltlab::tactics
