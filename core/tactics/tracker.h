// Gives a game a course in time. Turns take none, but tracks and replay need frames.
#pragma once

#include "core/tactics/game.h"
#include "core/world/track.h"

#include <optional>

namespace tiltlab::tactics {

/// Time passes in beats of Track::stride frames, so that a track holds every step exactly.
class Tracker : public Spectator {
public:
    explicit Tracker(const Scenario& scenario);

    /// One for each unit, to its fall.
    const std::vector<Track>& tracks() const { return tracks_; }

    void moved(const Game& game, std::span<const Cell> path) override;
    void cast(const Game& game, const Spell& spell, Cell target, std::span<const Hit> hits) override;
    void entered(std::string_view state) override;

protected:
    /// After each beat has been added to the tracks.
    virtual void beatPassed() {}

private:
    void pass(int beats);

    const Board& board_;
    std::vector<Track> tracks_;
    std::vector<std::optional<Point>> places_; ///< of the living
    int frame_ = 0;
};

} // namespace tiltlab::tactics
