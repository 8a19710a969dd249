// A game from its first turn to its end: who plays each team, and whose turn it is.
#pragma once

#include "core/tactics/agents/player.h"

#include <deque>

namespace tiltlab::tactics {

/// The rules' parameters, and then the kind and the weights of each team but the first.
Parameters matchParameters(int teams);

class Match {
public:
    Match(const Scenario& scenario, const RunSpec& spec, Spectator& spectator);

    const Game& game() const { return game_; }
    /// Plays one unit's turn, and returns whether the game goes on.
    bool playTurn();
    /// The one team that is left, if that is so.
    std::optional<int> winner() const;
    /// Of the state after each turn.
    std::uint64_t hash() const { return hash_; }

private:
    void lineUp();

    Game game_;
    std::vector<std::unique_ptr<Player>> players_;
    bool alternating_;
    int firstTeam_ = 0;
    int maxRounds_;
    int round_ = 0;
    std::deque<std::size_t> waiting_; ///< the units that have yet to play in this round
    std::uint64_t hash_ = 0;
};

} // namespace tiltlab::tactics
