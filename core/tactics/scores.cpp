#include "core/tactics/scores.h"

#include <fmt/core.h>

namespace tiltlab::tactics {
namespace {

constexpr const char* nobody = "none";

/// A number that is summed over the units of a team or of a type.
struct Sum {
    const char* name;
    const char* help;
    bool isMerit;
    int (*of)(const Unit&);
};

constexpr std::array<Sum, 5> sums{{
    {"damage", "Hit points taken from enemies", true, [](const Unit& unit) { return unit.tally.damage; }},
    {"healing", "Hit points restored to friends", false, [](const Unit& unit) { return unit.tally.healing; }},
    {"survivors", "Units left at the end", true, [](const Unit& unit) { return unit.isAlive() ? 1 : 0; }},
    {"move_points", "Move points spent", false, [](const Unit& unit) { return unit.tally.movePoints; }},
    {"action_points", "Action points spent", false, [](const Unit& unit) { return unit.tally.actionPoints; }},
}};

template <class Belongs>
void addSums(Metrics& metrics, const std::string& key, const Game& game, Belongs belongs) {
    for (const Sum& sum : sums) {
        double total = 0;
        for (const Unit& unit : game.units()) {
            total += belongs(unit) ? sum.of(unit) : 0;
        }
        metrics[key + "." + sum.name] = total;
    }
}

} // namespace

ResultColumns commonResultColumns() {
    return {.outcomes = {{"win", true}, {"loss"}, {"draw"}},
            .ranking = {"team1.win", "team1.survivors", "team1.damage"}};
}

ResultColumns resultColumnsOf(const Scenario& scenario) {
    ResultColumns reported = commonResultColumns();
    std::vector<Column>& metrics = reported.metrics;
    Column winner{.name = "winner", .type = ValueType::Text, .help = "The team that is left, or none"};
    for (int team = 0; team < scenario.teams; ++team) {
        winner.levels.push_back(teamKey(team));
        metrics.push_back({.name = teamKey(team) + ".win",
                           .type = ValueType::Integer,
                           .help = fmt::format("1 if team {} wins", team + 1),
                           .better = team == 0 ? Better::Higher : Better::Lower,
                           .rate = true,
                           .headline = true,
                           .title = fmt::format("Win rate of team {}", team + 1)});
    }
    winner.levels.emplace_back(nobody);
    metrics.push_back(winner);
    metrics.push_back(
        {.name = "rounds", .type = ValueType::Integer, .help = "Rounds that were begun", .headline = true});
    const auto add = [&](const std::string& key, const std::string& whose, bool isOurs) {
        for (const Sum& sum : sums) {
            metrics.push_back({.name = fmt::format("{}.{}", key, sum.name),
                               .type = ValueType::Integer,
                               .help = fmt::format("{}, over {}", sum.help, whose),
                               .better = isOurs && sum.isMerit ? Better::Higher : Better::Neither});
        }
    };
    for (int team = 0; team < scenario.teams; ++team) {
        add(teamKey(team), fmt::format("team {}", team + 1), team == 0);
    }
    for (const UnitType& type : scenario.types) {
        add(type.name, "every team's " + type.name, false);
    }
    return reported;
}

RunResult resultOf(const Match& match) {
    const Game& game = match.game();
    const std::optional<int> winner = match.winner();
    RunResult result{.outcome = match.isOver() ? "draw" : "", .hash = match.hash()};
    if (winner) {
        result.outcome = winner == 0 ? "win" : "loss";
    }
    for (int team = 0; team < game.scenario().teams; ++team) {
        result.metrics[teamKey(team) + ".win"] = winner == team ? 1.0 : 0.0;
        addSums(result.metrics, teamKey(team), game, [&](const Unit& unit) { return unit.team == team; });
    }
    result.metrics["winner"] = winner ? teamKey(*winner) : nobody;
    result.metrics["rounds"] = static_cast<double>(game.round());
    for (const UnitType& type : game.scenario().types) {
        addSums(result.metrics, type.name, game, [&](const Unit& unit) { return unit.type == &type; });
    }
    return result;
}

} // namespace tiltlab::tactics
