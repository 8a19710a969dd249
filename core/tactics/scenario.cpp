#include "core/tactics/scenario.h"

#include "core/base/files.h"
#include "core/tactics/threat_maps.h"

#include <fmt/core.h>

#include <algorithm>
#include <sstream>

namespace tiltlab::tactics {
namespace {

constexpr std::size_t mostKinds = 32; // of spells, and of unit types
constexpr std::size_t mostUnits = 64;
constexpr int mostPoints = 20;
constexpr int mostHitPoints = 10'000;
constexpr int longestRange = 2 * longestSide;
constexpr int widestArea = 5;
const Names movements{"straight", "diagonal"};
const Names endPositions{"close", "far", "support"};

int whole(const TomlNode& table, std::string_view key, int min, int max) {
    return static_cast<int>(table.require(key).integer(min, max));
}

int wholeOr(int usual, const TomlNode& table, std::string_view key, int min, int max) {
    return table.find(key) != nullptr ? whole(table, key, min, max) : usual;
}

/// The first of the choices if the key is absent.
template <class Enum>
Enum chosen(const TomlNode& table, std::string_view key, const Names& choices) {
    const TomlNode* node = table.find(key);
    return static_cast<Enum>(
        node == nullptr ? 0 : std::ranges::find(choices, node->choice(choices)) - choices.begin());
}

const std::vector<TomlNode>& entries(const TomlNode& document, std::string_view key, std::size_t most) {
    const TomlNode& list = document.require(key);
    if (list.items().size() > most) {
        list.fail(fmt::format("a stage has at most {} of [[{}]], not {}", most, key, list.items().size()));
    }
    return list.items();
}

struct Row {
    std::string cells;
    SourceLocation place;
};

/// A list of texts, or one text of several lines.
std::vector<Row> rowsOf(const TomlNode& map) {
    std::vector<Row> rows;
    if (map.isList()) {
        for (const TomlNode& row : map.items()) {
            rows.push_back({std::string(trimmed(row.text())), row.place()});
        }
        return rows;
    }
    std::istringstream lines{std::string(trimmed(map.text()))};
    for (std::string line; std::getline(lines, line) && rows.size() <= longestSide;) {
        rows.push_back({std::string(trimmed(line)), map.place()});
    }
    return rows;
}

Board readBoard(const TomlNode& map) {
    constexpr std::string_view symbols = ".#T";
    const std::vector<Row> rows = rowsOf(map);
    const std::size_t width = rows.empty() ? 0 : rows.front().cells.size();
    if (width == 0 || std::max(width, rows.size()) > longestSide) {
        map.fail(fmt::format("a map has 1 to {0} rows of 1 to {0} cells", longestSide));
    }
    std::vector<Terrain> terrain;
    for (int number = 1; const auto& [cells, place] : rows) {
        if (const std::size_t odd = cells.find_first_not_of(symbols); odd != std::string::npos) {
            throw InputError(place, fmt::format("column {} of the map's row {} is none of . for open ground, "
                                                "# for a rock and T for a tree",
                                                odd + 1, number));
        }
        if (cells.size() != width) {
            throw InputError(place, fmt::format("the map's row {} has {}, but its first row has {}", number,
                                                counted(std::ssize(cells), "cell"), width));
        }
        for (const char symbol : cells) {
            terrain.push_back(static_cast<Terrain>(symbols.find(symbol)));
        }
        ++number;
    }
    return {static_cast<int>(width), std::move(terrain)};
}

template <class Item>
std::string newName(const TomlNode& table, const std::vector<Item>& earlier, std::string_view what) {
    const TomlNode& node = table.require("name");
    std::string name = lowerCase(trimmed(node.text()));
    if (name.empty() || findNamed(earlier, name) != nullptr) {
        node.fail(fmt::format("each {} needs a name of its own, which '{}' is not", what, node.text()));
    }
    return name;
}

template <class Item>
std::size_t placeOf(const TomlNode& name, const std::vector<Item>& items, std::string_view what) {
    const Item* found = findNamed(items, lowerCase(trimmed(name.text())));
    if (found == nullptr) {
        name.fail(unknownName(what, name.text(), namesOf(items)));
    }
    return found - items.data();
}

void findOrigins(Spell& spell, const Board& board) {
    spell.origins.resize(board.size());
    spell.casters.resize(board.size());
    for (Cell target = 0; target < board.size(); ++target) {
        Cells& casters = spell.casters[target];
        for (const Cell from : board.around(target, spell.range)) {
            casters[from] = spell.reaches(board, from, target);
        }
        for (const Cell struck : spell.areas.emplace_back(board.around(target, spell.area))) {
            spell.origins[struck] |= casters;
        }
    }
}

Spell readSpell(const TomlNode& node, const Scenario& scenario) {
    node.allowOnly(keysOf(fieldsOf("spell"), node));
    Spell spell{.name = newName(node, scenario.spells, "spell"),
                .cost = whole(node, "cost", 1, mostPoints),
                .range = whole(node, "range", 0, longestRange),
                .area = wholeOr(0, node, "area", 0, widestArea),
                .damage = wholeOr(0, node, "damage", 0, mostHitPoints),
                .healing = wholeOr(0, node, "healing", 0, mostHitPoints)};
    spell.minRange = wholeOr(0, node, "min_range", 0, spell.range);
    if ((spell.damage > 0) == (spell.healing > 0)) {
        node.fail(fmt::format("the spell '{}' needs either damage or healing", spell.name));
    }
    findOrigins(spell, scenario.board);
    return spell;
}

UnitType readType(const TomlNode& node, Scenario& scenario) {
    node.allowOnly(keysOf(fieldsOf("unit_type"), node));
    UnitType type{newName(node, scenario.types, "unit type"),
                  whole(node, "hit_points", 1, mostHitPoints),
                  whole(node, "move_points", 0, mostPoints),
                  whole(node, "action_points", 0, mostPoints),
                  chosen<Movement>(node, "movement", movements),
                  chosen<EndPosition>(node, "end_position", endPositions)};
    if (type.name.find_first_of(",=<>!") != std::string::npos ||
        (type.name.size() == teamKey(0).size() && type.name.starts_with("team"))) {
        node.require("name").fail(fmt::format(
            "'{}' would begin the names of metrics, so it may be no team's name and have none of , = < > !",
            type.name));
    }
    for (const TomlNode& name : node.require("spells").items()) {
        const std::size_t place = placeOf(name, scenario.spells, "spell");
        if (std::ranges::count(type.spells, place) > 0) {
            name.fail(fmt::format("'{}' has the spell '{}' twice", type.name, name.text()));
        }
        if (const Spell& spell = scenario.spells[place]; spell.cost > type.actionPoints) {
            scenario.warnings.push_back(
                located(name.place(), fmt::format("'{}' has too few action points ever to cast '{}'",
                                                  type.name, spell.name)));
        }
        type.spells.push_back(place);
    }
    return type;
}

Cell readPosition(const TomlNode& position, const Scenario& scenario) {
    const Board& board = scenario.board;
    if (position.items().size() != 2) {
        position.fail("a unit's position is [column, row], from [1, 1] at the top left");
    }
    const std::int64_t column = position.items()[0].integer(1, board.width());
    const std::int64_t row = position.items()[1].integer(1, board.height());
    const Cell cell = board.cellAt(static_cast<int>(column) - 1, static_cast<int>(row) - 1);
    const auto refuse = [&](std::string_view what) {
        position.fail(fmt::format("this unit would stand on {}, in column {} of row {}", what, column, row));
    };
    if (!board.isOpen(cell)) {
        refuse(board.terrain(cell) == Terrain::Rock ? "a rock" : "a tree");
    }
    if (const auto other = std::ranges::find(scenario.units, cell, &Placement::cell);
        other != scenario.units.end()) {
        refuse(other->name);
    }
    return cell;
}

Placement readUnit(const TomlNode& node, const Scenario& scenario) {
    node.allowOnly(keysOf(fieldsOf("unit"), node));
    Placement unit{whole(node, "team", 1, mostTeams) - 1,
                   placeOf(node.require("type"), scenario.types, "unit type"),
                   readPosition(node.require("position"), scenario)};
    const UnitType& type = scenario.types[unit.type];
    unit.hitPoints = wholeOr(type.hitPoints, node, "hit_points", 1, type.hitPoints);
    const auto twins = std::ranges::count_if(scenario.units, [&](const Placement& other) {
        return other.team == unit.team && other.type == unit.type;
    });
    unit.name = fmt::format("team {}'s {}", unit.team + 1, type.name) +
                (twins > 0 ? fmt::format(" {}", twins + 1) : "");
    return unit;
}

void checkTeams(Scenario& scenario, const TomlNode& units) {
    for (int team = 0; team < std::max(scenario.teams, 2); ++team) {
        if (std::ranges::count(scenario.units, team, &Placement::team) == 0) {
            units.fail(fmt::format("team {} has no unit; a battle has 2 to {} teams, numbered from 1",
                                   team + 1, mostTeams));
        }
    }
    for (std::size_t i = 0; const Placement& unit : scenario.units) {
        const auto canMeet = [&](const Placement& other) {
            return other.team != unit.team &&
                   scenario.board.steps(unit.cell, other.cell, Movement::Straight) != Board::noWay;
        };
        if (const SourceLocation& place = units.items()[i++].place();
            std::ranges::none_of(scenario.units, canMeet)) {
            scenario.warnings.push_back(located(place, unit.name + " is walled off from every enemy"));
        }
    }
}

} // namespace

FieldInfos fieldsOf(const std::string& list) {
    using Type = FieldInfo::Type;
    const auto needed = [](const char* key, const char* title, Type type = Type::Number) {
        return FieldInfo{.key = key, .title = title, .type = type, .isRequired = true};
    };
    if (list == "spell") {
        return {needed("name", "Name", Type::Text),
                needed("cost", "Cost"),
                needed("range", "Range"),
                {"min_range", "Least range", Type::Number, "0"},
                {"area", "Area", Type::Number, "0"},
                {"damage", "Damage", Type::Number, "0"},
                {"healing", "Healing", Type::Number, "0"}};
    }
    if (list == "unit_type") {
        return {needed("name", "Name", Type::Text),
                needed("hit_points", "Hit points"),
                needed("move_points", "Move points"),
                needed("action_points", "Action points"),
                {"movement", "Movement", Type::Choice, tomlText(movements.front()), movements},
                {"end_position", "Ends its turn", Type::Choice, tomlText(endPositions.front()), endPositions},
                needed("spells", "Spells", Type::Choices)};
    }
    return {needed("team", "Team"),
            needed("type", "Type", Type::Text),
            needed("position", "Position", Type::Parts),
            {"hit_points", "Hit points"}};
}

Scenario readScenario(const TomlNode& document) {
    document.allowOnly({"name", "world", "variable", "map", "spell", "unit_type", "unit", "set"});
    const TomlNode* name = document.find("name");
    Scenario scenario{name != nullptr ? name->text() : stemOf(document.place().file),
                      readBoard(document.require("map"))};
    for (const TomlNode& node : entries(document, "spell", mostKinds)) {
        scenario.spells.push_back(readSpell(node, scenario));
    }
    for (const TomlNode& node : entries(document, "unit_type", mostKinds)) {
        scenario.types.push_back(readType(node, scenario));
    }
    for (const TomlNode& node : entries(document, "unit", mostUnits)) {
        scenario.units.push_back(readUnit(node, scenario));
        scenario.teams = std::max(scenario.teams, scenario.units.back().team + 1);
    }
    checkTeams(scenario, document.require("unit"));
    scenario.threats = std::make_shared<ThreatMaps>(scenario);
    return scenario;
}

} // namespace tiltlab::tactics
