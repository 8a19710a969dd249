#include "core/tactics/scores.h"
#include "tests/support/battles.h"
#include "tests/support/checks.h"
#include "tests/support/property.h"
#include "tests/support/suite.h"

#include <set>

namespace rules_test {

using namespace tiltlab;
using namespace tiltlab::tactics;
using namespace tiltlab::test;

namespace {

/// Sight by another method than the board's: the line against each obstacle's square, in half cells.
bool isClear(const Board& board, Cell a, Cell b) {
    const int dx = board.column(b) - board.column(a);
    const int dy = board.row(b) - board.row(a);
    std::map<std::pair<int, int>, int> grazed;
    for (Cell cell = 0; cell < board.size(); ++cell) {
        const int x = board.column(cell) - board.column(a);
        const int y = board.row(cell) - board.row(a);
        if (board.isOpen(cell) || x * (x - dx) > 0 || y * (y - dy) > 0) {
            continue;
        }
        if (2 * std::abs(x * dy - y * dx) < std::abs(dx) + std::abs(dy) || cell == a) {
            return false;
        }
        for (const int cornerX : {2 * x - 1, 2 * x + 1}) {
            for (const int cornerY : {2 * y - 1, 2 * y + 1}) {
                if (cornerX * dy == cornerY * dx && ++grazed[{cornerX, cornerY}] == 2) {
                    return false;
                }
            }
        }
    }
    return true;
}

/// Keeps its own account of the game from what it is told, and holds the game to it.
class Referee : public Spectator {
public:
    explicit Referee(const Scenario& scenario) : units_(scenario.units) {}

    std::vector<int> teams; ///< of each turn

private:
    void turnBegan(const Game& game) override {
        RC_ASSERT(units_[game.activeIndex()].hitPoints > 0);
        movePoints_ = game.active().type->movePoints;
        actionPoints_ = game.active().type->actionPoints;
        teams.push_back(game.active().team);
        compare(game);
    }

    void moved(const Game& game, std::span<const Cell> path) override {
        const Board& board = game.board();
        Placement& own = units_[game.activeIndex()];
        RC_ASSERT(path.front() == own.cell);
        for (const Cell next : path.subspan(1)) {
            const int across = std::abs(board.column(next) - board.column(own.cell));
            const int down = std::abs(board.row(next) - board.row(own.cell));
            RC_ASSERT(std::max(across, down) == 1);
            RC_ASSERT(across + down == 1 || game.active().type->movement == Movement::Diagonal);
            RC_ASSERT(board.isOpen(next));
            RC_ASSERT(std::ranges::none_of(
                units_, [&](const Placement& unit) { return unit.hitPoints > 0 && unit.cell == next; }));
            own.cell = next;
            --movePoints_;
        }
        RC_ASSERT(movePoints_ >= 0);
        compare(game);
    }

    void cast(const Game& game, const Spell& spell, Cell target, std::span<const Hit> /*hits*/) override {
        const Board& board = game.board();
        const Cell from = units_[game.activeIndex()].cell;
        actionPoints_ -= spell.cost;
        RC_ASSERT(actionPoints_ >= 0);
        RC_ASSERT(spell.minRange <= board.distance(from, target) &&
                  board.distance(from, target) <= spell.range);
        RC_ASSERT(isClear(board, from, target));
        for (Placement& unit : units_) {
            if (unit.hitPoints > 0 && board.distance(target, unit.cell) <= spell.area &&
                isClear(board, target, unit.cell)) {
                unit.hitPoints = std::clamp(unit.hitPoints + spell.healing - spell.damage, 0,
                                            game.scenario().types[unit.type].hitPoints);
            }
        }
        compare(game);
    }

    void compare(const Game& game) const {
        for (std::size_t i = 0; i < units_.size(); ++i) {
            RC_ASSERT(game.units()[i].cell == units_[i].cell);
            RC_ASSERT(game.units()[i].hitPoints == units_[i].hitPoints);
        }
    }

    std::vector<Placement> units_;
    int movePoints_ = 0;
    int actionPoints_ = 0;
};

/// With rocks, trees, and two to four teams.
Scenario anyScenario(RandomStream& random) {
    const std::size_t width = 4 + random.below(9);
    std::string cells(width * (4 + random.below(9)), '.');
    for (char& cell : cells) {
        cell = std::string_view("........#T")[random.below(10)];
    }
    const std::size_t stretch = cells.size() / 8;
    for (std::size_t i = 0; i < 8; ++i) {
        cells[i * stretch + random.below(stretch)] = (i % 2 == 0 ? "WAS" : "was")[random.below(3)];
    }
    Names rows;
    for (std::size_t at = 0; at < cells.size(); at += width) {
        rows.push_back(cells.substr(at, width));
    }
    Scenario scenario = scenarioOf(battleOf(rows));
    scenario.teams = 2 + static_cast<int>(random.below(3));
    for (int i = 0; Placement & unit : scenario.units) {
        unit.team = i++ % scenario.teams;
    }
    return scenario;
}

std::vector<int> teamsInTurn(const Settings& settings, std::uint32_t seed = 1) {
    const Scenario scenario = scenarioOf(battleOf({"WWW#ww"}));
    Referee referee(scenario);
    for (Match match(scenario, {"state_machine", settings, seed}, referee); match.playTurn();) {
    }
    return referee.teams;
}

} // namespace

class RulesTest : public QObject {
    Q_OBJECT

private slots:
    void sightIsTheSameBothWaysAndFollowsTheLine() {
        QVERIFY(holds([](std::uint64_t seed) {
            RandomStream random(seed, "board");
            const Board board = anyScenario(random).board;
            for (Cell a = 0; a < board.size(); ++a) {
                for (Cell b = 0; b < board.size(); ++b) {
                    RC_ASSERT(board.sees(a, b) == board.sees(b, a));
                    RC_ASSERT(board.sees(a, b) == isClear(board, a, b));
                }
            }
        }));
    }

    void everyGameKeepsTheRulesAndEnds() {
        QVERIFY(holds([](std::uint32_t seed) {
            RandomStream random(seed, "game");
            const Scenario scenario = anyScenario(random);
            Referee referee(scenario);
            Match match(scenario,
                        {seed % 3 == 0 ? "random" : "state_machine",
                         {{"max_rounds", 20.0},
                          {"danger_weight", random.uniform(0, 3)},
                          {"team2.friendly_fire_weight", 0.0},
                          {"team3.kind", "random"},
                          {"turn_order", seed % 2 == 0 ? "alternating" : "team_by_team"}},
                         seed},
                        referee);
            while (match.playTurn()) {
                RC_ASSERT(referee.teams.size() < 20 * scenario.units.size());
            }
            RC_ASSERT(match.game().standing().count() <= 1U || match.game().round() == 20);
        }));
    }

    void aDiagonalStepCutsNoCorner() {
        const Board board = scenarioOf(battleOf({"W..", ".#.", "..w", "..."})).board;
        QCOMPARE(board.steps(0, 8, Movement::Straight), 4);
        QCOMPARE(board.steps(0, 8, Movement::Diagonal), 4);
        QCOMPARE(board.steps(0, 10, Movement::Diagonal), 3);
    }

    void teamsTakeTurnsByUnitOrAsAWhole() {
        Settings settings{{"max_rounds", 2.0}, {"first_team", "fixed"}};
        QCOMPARE(teamsInTurn(settings), (std::vector{0, 1, 0, 1, 0, 0, 1, 0, 1, 0}));
        settings["turn_order"] = "team_by_team";
        QCOMPARE(teamsInTurn(settings), (std::vector{0, 0, 0, 1, 1, 0, 0, 0, 1, 1}));
        settings["first_team"] = "rotating";
        std::set<int> firsts;
        for (std::uint32_t seed = 1; seed <= 20; ++seed) {
            firsts.insert(teamsInTurn(settings, seed).front());
        }
        QCOMPARE(firsts, (std::set{0, 1}));
    }

    void aDuelIsScoredAsArithmeticSays() {
        // 36 a turn: the first takes 84 in its third turn, with five strikes, having taken 72 from four.
        const Scenario scenario = scenarioOf(battleOf({"W..w"}));
        Spectator nobody;
        Match match(scenario, {"state_machine", {{"first_team", "fixed"}}}, nobody);
        while (match.playTurn()) {
        }
        const RunResult result = resultOf(match);
        Names scores;
        for (const Column& metric : resultColumnsOf(scenario).metrics) {
            if (const std::string value = toText(result.metrics.at(metric.name)); value != "0") {
                scores.push_back(metric.name + "=" + value);
            }
        }
        QCOMPARE(result.outcome, "win");
        QCOMPARE(joined(scores, " "),
                 "team1.win=1 winner=team1 rounds=3 team1.damage=84 team1.survivors=1 team1.move_points=2 "
                 "team1.action_points=15 team2.damage=72 team2.action_points=12 warrior.damage=156 "
                 "warrior.survivors=1 warrior.move_points=2 warrior.action_points=27");
    }
};

TILTLAB_TEST(RulesTest)

} // namespace rules_test

#include "rules_test.moc"
