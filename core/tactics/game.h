// The state of a battle, and the rules by which the unit whose turn it is may change it.
#pragma once

#include "core/tactics/scenario.h"

#include <algorithm>
#include <string_view>

namespace tiltlab::tactics {

/// What a unit has done in the whole game. Hit points count as far as there were any to take or to restore.
struct Tally {
    int damage = 0;  ///< to enemies
    int healing = 0; ///< of its own team
    int movePoints = 0;
    int actionPoints = 0;
};

struct Unit {
    const UnitType* type = nullptr;
    int team = 0;
    Cell cell = 0;
    int hitPoints = 0;
    int movePoints = 0; ///< left in its turn
    int actionPoints = 0;
    Tally tally;

    bool isAlive() const { return hitPoints > 0; }
    /// What the spell would add to its hit points.
    int changeBy(const Spell& spell) const {
        return std::clamp(spell.healing - spell.damage, -hitPoints, type->hitPoints - hitPoints);
    }
};

/// A cell that the active unit can walk to.
struct Stop {
    Cell cell = 0;
    int steps = 0;
};

struct Hit {
    std::size_t unit = 0;
    int change = 0;
};

/// One thing that the active unit does.
struct Order {
    enum class Kind : std::uint8_t { End, Move, Cast };

    Kind kind = Kind::End;
    Cell cell = 0;         ///< where it moves, or what it casts at
    std::size_t spell = 0; ///< the spell's place in the scenario's list
};

class Game;

/// Is told of all that happens, just after it has.
class Spectator {
public:
    /// A number for each cell.
    using Ratings = std::vector<double>;

    virtual ~Spectator() = default;

    virtual void turnBegan(const Game& /*game*/) {}
    /// The path begins where the unit stood.
    virtual void moved(const Game& /*game*/, std::span<const Cell> /*path*/) {}
    virtual void cast(const Game& /*game*/, const Spell& /*spell*/, Cell /*target*/,
                      std::span<const Hit> /*hits*/) {}

    // An agent's thoughts. It spares itself the ratings unless they are wanted.
    virtual void entered(std::string_view /*state*/) {}
    virtual bool wantsRatings() const { return false; }
    virtual void ratedImpact(const Ratings& /*impacts*/) {}
};

class Game {
public:
    /// Both must outlive it and its copies.
    Game(const Scenario& scenario, Spectator& spectator);

    const Scenario& scenario() const { return *scenario_; }
    const Board& board() const { return scenario_->board; }
    Spectator& spectator() const { return *spectator_; }
    void setSpectator(Spectator& spectator) { spectator_ = &spectator; }
    /// The units in the scenario's order, the fallen too.
    const std::vector<Unit>& units() const { return units_; }
    std::size_t activeIndex() const { return active_; }
    const Unit& active() const { return units_[active_]; }
    int round() const { return round_; }
    /// The teams that have a unit left.
    std::bitset<mostTeams> standing() const;
    /// Whether the active unit is still there, with someone to fight.
    bool turnGoesOn() const { return active().isAlive() && standing().count() > 1; }

    void beginTurn(std::size_t unit, int round);
    /// The cells that the active unit can walk to, nearest first, beginning with its own cell. Other units
    /// are in the way.
    std::vector<Stop> reach() const;
    /// Whether the rules let the active unit do this now. A move must lead to another cell.
    bool allows(const Order& order) const;
    /// The moves and spells of this turn so far.
    const std::vector<Order>& ordersOfTurn() const { return orders_; }

    // These throw std::logic_error on what the rules forbid.
    /// The end of a turn is for the match to make, and does nothing here.
    void perform(const Order& order);
    void moveTo(Cell cell);
    void cast(const Spell& spell, Cell target);

private:
    const Scenario* scenario_;
    Spectator* spectator_;
    std::vector<Unit> units_;
    Cells taken_;
    std::size_t active_ = 0;
    int round_ = 0;
    std::vector<Order> orders_;
};

} // namespace tiltlab::tactics
