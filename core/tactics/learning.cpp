#include "core/tactics/learning.h"

#include "core/tactics/orders.h"
#include "core/world/run.h"

#include <algorithm>
#include <array>
#include <iterator>

namespace tiltlab::tactics {
namespace {

float shareOf(int part, int whole) {
    return static_cast<float>(part) / static_cast<float>(std::max(whole, 1));
}

/// All its numbers are from -1 to 1, and are zero unless it writes them.
struct Sense {
    std::string_view name;
    std::size_t (*size)(const Scenario&);
    void (*read)(const Game&, std::span<float>);
};

constexpr std::size_t numbersOfUnit = 3;

void readUnits(const Game& game, std::span<float> values) {
    const Board& board = game.board();
    for (const Unit& unit : game.units()) {
        if (unit.isAlive()) {
            values[0] = shareOf(board.column(unit.cell) + 1, board.width());
            values[1] = shareOf(board.row(unit.cell) + 1, board.height());
            values[2] = shareOf(unit.hitPoints, unit.type->hitPoints);
        }
        values = values.subspan(numbersOfUnit);
    }
}

void readTurn(const Game& game, std::span<float> values) {
    const Unit& unit = game.active();
    values[0] = shareOf(unit.movePoints, unit.type->movePoints);
    values[1] = shareOf(unit.actionPoints, unit.type->actionPoints);
    values[2 + game.activeIndex()] = 1;
}

void readCells(const Game& game, std::span<float> values) {
    for (const Unit& unit : game.units()) {
        values[unit.cell] += shareOf(unit.team == 0 ? unit.hitPoints : -unit.hitPoints, unit.type->hitPoints);
    }
}

constexpr std::array<Sense, 3> battleSenses{{
    {"turn", [](const Scenario& scenario) { return 2 + scenario.units.size(); }, readTurn},
    {"units", [](const Scenario& scenario) { return numbersOfUnit * scenario.units.size(); }, readUnits},
    {"cells", [](const Scenario& scenario) -> std::size_t { return scenario.board.size(); }, readCells},
}};

/// Team 1's share of its hit points, less that of all others together.
double leadIn(const Game& game) {
    std::array<int, 2> left{};
    std::array<int, 2> full{};
    for (const Unit& unit : game.units()) {
        left.at(unit.team == 0 ? 0 : 1) += unit.hitPoints;
        full.at(unit.team == 0 ? 0 : 1) += unit.type->hitPoints;
    }
    return static_cast<double>(left[0]) / full[0] - static_cast<double>(left[1]) / full[1];
}

class TacticsLearner : public Learner {
public:
    TacticsLearner(LearnerSpec spec, GameOf gameOf) : spec_(std::move(spec)), gameOf_(gameOf) {}

    void observe(const Run& run, std::span<float> observation) override {
        tactics::observe(spec_, gameOf_(run), observation);
    }

    /// An order that is not legal ends the turn, since a learner without a mask gives many.
    double step(Run& run, std::span<const double> action, std::vector<ActionValues>* controls) override {
        const Game& game = gameOf_(run);
        const double before = leadIn(game);
        if (!run.hasEnded()) {
            const bool isLegal =
                game.allows(orderAt(game.scenario(), static_cast<std::size_t>(action.front())));
            run.step(std::array{isLegal ? action.front() : 0});
            if (controls != nullptr) {
                std::ranges::move(run.lastActions(), std::back_inserter(*controls));
            }
        }
        double reward = spec_.weightOf("hit_points") * (leadIn(game) - before);
        if (run.hasEnded() && !ranOutOfTime(run)) {
            reward += game.standing().test(0) ? spec_.weightOf("sparse") : -spec_.weightOf("sparse");
        }
        return reward;
    }

    bool ranOutOfTime(const Run& run) const override {
        const std::bitset<mostTeams> standing = gameOf_(run).standing();
        return standing.test(0) && standing.count() > 1;
    }

private:
    LearnerSpec spec_;
    GameOf gameOf_;
};

} // namespace

LearnerOptions learnerOptions() {
    return {.observations = namesOf(battleSenses),
            .actions = {"order"},
            .rewards = {"sparse", "hit_points"},
            .mostRepeat = 1,
            .usual = {.observations = {"turn", "units"},
                      .action = "order",
                      .rewards = {{"sparse", 1}, {"hit_points", 1}}}};
}

Spaces spacesOf(const LearnerSpec& spec, const Scenario& scenario) {
    Spaces spaces{.actions = orderCount(scenario), .isChoice = true};
    for (const std::string& name : spec.observations) {
        spaces.add(findNamed(battleSenses, name)->size(scenario), -1, 1);
    }
    return spaces;
}

void observe(const LearnerSpec& spec, const Game& game, std::span<float> observation) {
    std::ranges::fill(observation, 0);
    for (const std::string& name : spec.observations) {
        const Sense& sense = *findNamed(battleSenses, name);
        sense.read(game, observation);
        observation = observation.subspan(sense.size(game.scenario()));
    }
}

Polymorphic<Learner> makeLearner(const LearnerSpec& spec, GameOf gameOf) {
    return std::make_unique<TacticsLearner>(spec, gameOf);
}

} // namespace tiltlab::tactics
