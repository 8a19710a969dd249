// A battle as its stage file states it: the board, the spells, the types of unit, and who starts where.
#pragma once

#include "core/base/toml.h"
#include "core/base/toml_field.h"
#include "core/tactics/board.h"

#include <memory>
#include <string>

namespace tiltlab::tactics {

inline constexpr int mostTeams = 4;

/// It strikes every unit in its area, of whichever team.
struct Spell {
    std::string name;
    int cost = 1;
    int minRange = 0;
    int range = 1;
    int area = 0; ///< a radius; 0 is the target's cell alone
    int damage = 0;
    int healing = 0;
    /// For each cell, those from which the spell can be made to strike it.
    std::vector<Cells> origins;
    /// For each cell, those from which it `reaches` that cell as its target.
    std::vector<Cells> casters;
    /// For each cell as its target, those that it `covers`.
    std::vector<std::vector<Cell>> areas;

    bool reaches(const Board& board, Cell from, Cell target) const {
        const int distance = board.distance(from, target);
        return minRange <= distance && distance <= range && board.sees(from, target);
    }
    bool covers(const Board& board, Cell target, Cell cell) const {
        return board.distance(target, cell) <= area && board.sees(target, cell);
    }
};

/// Where a unit likes to end its turn.
enum class EndPosition : std::uint8_t { Close, Far, Support };

struct UnitType {
    std::string name; ///< in lower case
    int hitPoints = 1;
    int movePoints = 0;
    int actionPoints = 0;
    Movement movement = Movement::Straight;
    EndPosition endPosition = EndPosition::Close;
    std::vector<std::size_t> spells; ///< places in the scenario's list
};

struct Placement {
    int team = 0; ///< from 0
    std::size_t type = 0;
    Cell cell = 0;
    int hitPoints = 1;
    std::string name; ///< "team 1's archer 2"
};

class ThreatMaps;

struct Scenario {
    std::string name;
    Board board;
    std::vector<Spell> spells;
    std::vector<UnitType> types;
    std::vector<Placement> units;
    int teams = 0;
    Names warnings;
    std::shared_ptr<ThreatMaps> threats;
};

/// The keys of a table of the list "spell", "unit_type" or "unit".
FieldInfos fieldsOf(const std::string& list);

/// Reads all but `[set]`.
Scenario readScenario(const TomlNode& document);

/// "team1" for team 0, as in the names of parameters and metrics.
inline std::string teamKey(int team) {
    return "team" + std::to_string(team + 1);
}

} // namespace tiltlab::tactics
