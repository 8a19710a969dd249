// The paper's behaviour tests, each as one turn on a small board, under several seeds.
#include "tests/support/battles.h"
#include "tests/support/checks.h"
#include "tests/support/suite.h"

namespace behaviour_test {

using namespace tiltlab;
using namespace tiltlab::tactics;
using namespace tiltlab::test;

namespace {

class Turn : public Spectator {
public:
    /// Of the unit with the letter `who`.
    Turn(const Names& rows, char who, double danger, std::uint32_t seed,
         const std::map<char, int>& wounds = {})
        : rows_(rows),
          scenario_(scenarioOf(battleOf(rows, who, wounds))),
          match_(scenario_, {"state_machine", {{"first_team", "fixed"}, {"danger_weight", danger}}, seed},
                 *this) {
        match_.playTurn();
    }

    /// The first that began as this letter.
    const Unit& operator[](char letter) const {
        const auto cell = static_cast<Cell>(joined(rows_, "").find(letter));
        return match_.game().units().at(std::ranges::find(scenario_.units, cell, &Placement::cell) -
                                        scenario_.units.begin());
    }
    int between(char a, char b) const { return scenario_.board.distance((*this)[a].cell, (*this)[b].cell); }

    Names spells;
    Names states;

private:
    void cast(const Game& /*game*/, const Spell& spell, Cell /*target*/,
              std::span<const Hit> /*hits*/) override {
        spells.push_back(spell.name);
    }
    void entered(std::string_view state) override { states.emplace_back(state); }

    Names rows_;
    Scenario scenario_;
    Match match_;
};

constexpr double original = 0;
constexpr double wary = 1;

} // namespace

class BehaviourTest : public QObject {
    Q_OBJECT

    static std::uint32_t seed() {
        QFETCH_GLOBAL(int, number);
        return number;
    }

private slots:
    void initTestCase_data() {
        QTest::addColumn<int>("number");
        for (int number = 1; number <= 8; ++number) {
            QTest::addRow("seed %d", number) << number;
        }
    }

    void aTurnGoesThroughTheSevenStates() {
        QCOMPARE(joined(Turn({"W..w"}, 'W', original, seed()).states, " "),
                 "InitiateAIFlow ChooseSpell MoveToSpellPosition CastSelectedSpell ChooseSpell "
                 "MoveToSpellPosition "
                 "CastSelectedSpell DetermineEndPosition MoveToEndPosition EndTurn");
        QCOMPARE(joined(Turn({"W.......w"}, 'W', original, seed()).states, " "),
                 "InitiateAIFlow ChooseSpell DetermineEndPosition MoveToEndPosition EndTurn");
    }

    void aWarriorGoesRoundARockTowardItsEnemy() {
        const Turn turn({"W#.....a", "........"}, 'W', original, seed());
        QCOMPARE(turn['W'].cell, 8 + 2);
    }

    void aWarriorStrikesWithAllItsPointsAndStaysClose() {
        for (const double danger : {original, wary}) {
            const Turn turn({"......", ".W..w.", "......"}, 'W', danger, seed());
            QCOMPARE(turn['w'].hitPoints, 84 - 2 * 18);
            QCOMPARE(turn.between('W', 'w'), 1);
        }
    }

    void aWarriorFinishesOffTheWounded() {
        const Turn turn({"a..W..w"}, 'W', original, seed(), {{'a', 9}});
        QVERIFY(!turn['a'].isAlive());
    }

    void anOutnumberedWarriorRetreatsOnlyWithTheDangerValue() {
        const Names rows{".........w", "......W..w", ".........w"};
        QCOMPARE(joined(Turn(rows, 'W', original, seed(), {{'W', 40}}).spells), "strike, strike");
        const Turn turn(rows, 'W', wary, seed(), {{'W', 40}});
        QCOMPARE(joined(turn.spells), "");
        QVERIFY(turn['W'].cell % 10 < 6);
    }

    void aHurtWarriorGoesToTheSlimeOnlyWithTheDangerValue() {
        const Names rows{"S.....W.................w"};
        QCOMPARE(Turn(rows, 'W', original, seed(), {{'W', 10}}).between('W', 'S'), 9);
        QCOMPARE(Turn(rows, 'W', wary, seed(), {{'W', 10}}).between('W', 'S'), 3);
        QCOMPARE(Turn(rows, 'W', wary, seed()).between('W', 'S'), 9);
    }

    void anArcherShootsAndThenGetsAway() {
        const Turn turn({".....A..w"}, 'A', original, seed());
        QCOMPARE(turn['w'].hitPoints, 84 - 2 * 8);
        QCOMPARE(turn.between('A', 'w'), 3 + 4);
    }

    void anArcherStepsBackFromWhatIsTooNearAndAsideFromATree() {
        QCOMPARE(joined(Turn({"..Aw"}, 'A', original, seed()).spells), "arrow, arrow");
        QCOMPARE(joined(Turn({"AT..w", "....."}, 'A', original, seed()).spells), "arrow, arrow");
        QCOMPARE(joined(Turn({"AT..w"}, 'A', original, seed()).spells), "");
    }

    void aWeakArcherKeepsOutOfRangeOnlyWithTheDangerValue() {
        const Names rows{"....A...........a"}; // the other walks 4 and shoots 5
        QCOMPARE(Turn(rows, 'A', original, seed(), {{'A', 12}}).between('A', 'a'), 8);
        QCOMPARE(Turn(rows, 'A', wary, seed(), {{'A', 12}}).between('A', 'a'), 10);
    }

    void aSlimeAimsBetweenTwoEnemies() {
        const Turn turn({"....w", "S....", "....a"}, 'S', original, seed());
        QCOMPARE(turn['w'].hitPoints, 84 - 10);
        QCOMPARE(turn['a'].hitPoints, 34 - 10);
    }

    void aSlimeSparesAFriendBesideItsTarget() {
        const Turn turn({".....", "S.Ww.", "....."}, 'S', original, seed());
        QCOMPARE(turn['w'].hitPoints, 84 - 10);
        QCOMPARE(turn['W'].hitPoints, 84);
    }

    void aSlimePutsACriticalFriendFirstOnlyWithTheDangerValue() {
        const Names rows{"......", ".AS..w", "......"};
        QCOMPARE(joined(Turn(rows, 'S', original, seed(), {{'A', 4}}).spells), "acid, mend");
        const Turn turn(rows, 'S', wary, seed(), {{'A', 4}});
        QCOMPARE(joined(turn.spells), "mend, mend, mend");
        QCOMPARE(turn['A'].hitPoints, 4 + 3 * 4);
    }
};

TILTLAB_TEST(BehaviourTest)

} // namespace behaviour_test

#include "behaviour_test.moc"
