// How the state machine scores a spell and a place to end its turn. docs/tactics.md gives the formulas.
#pragma once

#include "core/tactics/agents/player.h"

namespace tiltlab::tactics {

/// In points of impact.
struct Weights {
    explicit Weights(const Settings& settings);
    static Parameters parameters();

    double damage;
    double kill;
    double healing;
    double friendlyFire;
    double wounded;
    double move;
    double cost;
    double danger;
};

struct Casting {
    const Spell* spell = nullptr;
    Cell from = 0;
    Cell target = 0;
};

/// Of the active unit's choices as the game stands.
class Appraisal {
public:
    Appraisal(const Game& game, const Weights& weights);

    /// The one with the highest impact score, if any is above zero.
    std::optional<Casting> bestCasting(RandomStream& random) const;
    /// A unit that has harmed nobody in its turn makes for the enemy, whatever its type.
    Cell bestEndPosition(bool hasAttacked, RandomStream& random) const;

private:
    /// In whole numbers, so that a turned or mirrored board gives the very same scores.
    struct Effects {
        int damage = 0;
        int kills = 0;
        int healing = 0;
        int friendlyFire = 0;
        int friendsKilled = 0;
        int woundedDamage = 0; ///< each point times the percentage that its victim has lost
        int urgentHealing = 0; ///< each point times the percentage of need of its patient
    };

    void add(Effects& effects, const Spell& spell, std::size_t struck) const;
    Effects effectsOnOthers(const Spell& spell, Cell target) const;
    double impact(const Effects& effects) const;
    std::vector<Cell> targetsFor(const Spell& spell) const;
    std::vector<double> dangersByCell() const;
    double refugeFrom(std::size_t stop, std::span<const double> dangerOfCells) const;
    /// `unreached` if there is no such unit.
    template <class Wanted>
    int stepsToNearest(Cell from, Wanted wanted, int unreached) const;
    double worthOf(Cell cell, EndPosition liking) const;

    const Game& game_;
    const Weights& weights_;
    std::vector<Stop> stops_;
    std::vector<double> dangers_; ///< at each stop, weighted
    std::vector<int> needs_;      ///< of each unit of the team, in percent
};

} // namespace tiltlab::tactics
