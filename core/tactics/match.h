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
    void setSpectator(Spectator& spectator) { game_.setSpectator(spectator); }
    int maxRounds() const { return maxRounds_; }
    bool isOver() const { return isOver_; }

    /// Begins the next unit's turn, unless one is under way, and returns the active unit.
    const Unit& beginTurn();
    /// Lets the active team's player play what is left of the turn.
    void askPlayer() { players_[game_.active().team]->takeTurn(game_); }
    /// An order from outside, in the turn that is under way.
    void perform(const Order& order) { game_.perform(order); }
    void endTurn();
    /// Has its player play a whole turn, and returns whether the game goes on.
    bool playTurn();

    /// The one team that is left, if that is so.
    std::optional<int> winner() const;
    /// A hash of the units' cells and hit points after each turn.
    std::uint64_t hash() const { return hash_; }

private:
    void lineUp();

    Game game_;
    std::vector<Polymorphic<Player>> players_; ///< by team; team 1 has none if the run has no agent
    bool alternating_;
    int firstTeam_ = 0;
    int maxRounds_;
    int round_ = 0;
    bool inTurn_ = false;
    bool isOver_ = false;
    std::deque<std::size_t> waiting_; ///< the units that have yet to play in this round
    std::uint64_t hash_ = 0;
};

} // namespace tiltlab::tactics
