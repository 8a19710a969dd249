// Gives a game a timeline. Turns take none, but tracks and replay need frames.
#pragma once

#include "core/tactics/game.h"
#include "core/world/track.h"

#include <optional>

namespace tiltlab::tactics {

/// Time passes in beats of Track::stride frames, so that a track holds every step exactly.
class Tracker : public Spectator {
public:
    struct State {
        std::vector<Track> tracks;
        std::vector<std::optional<Point>> places; ///< of the living units
        int frame = 0;
    };

    explicit Tracker(const Scenario& scenario);

    const State& state() const { return state_; }
    void setState(const State& state) { state_ = state; }

    /// A track for each unit, to its fall.
    const std::vector<Track>& tracks() const { return state_.tracks; }

    void moved(const Game& game, std::span<const Cell> path) override;
    void cast(const Game& game, const Spell& spell, Cell target, std::span<const Hit> hits) override;
    void entered(std::string_view state) override;

protected:
    /// After each beat has been added to the tracks.
    virtual void beatPassed() {}

private:
    void pass(int beats);

    const Board& board_;
    State state_;
};

} // namespace tiltlab::tactics
