// A run under outside control, in both worlds: what it declares, what it observes, and what it refuses.
#include "tests/support/battles.h"
#include "tests/support/checks.h"
#include "tests/support/runs.h"
#include "tests/support/samples.h"
#include "tests/support/suite.h"

namespace environment_test {

using namespace tiltlab;
using namespace tiltlab::test;

namespace {

const std::string floorWithGoal =
    "start = [0, 0, 0.4]\n[[goal]]\nposition = [0, 30, 0.4]\n" + boxAt({0, 0, -0.5}, {80, 80, 1});

double observed(const Run& run, const std::string& name) {
    const Names names = namesOf(run.observations());
    return run.observe().at(std::ranges::find(names, name) - names.begin());
}

ActionValues order(const Run& run, const std::string& name) {
    const Names& choices = run.actions().front().choices;
    return {static_cast<double>(std::ranges::find(choices, name) - choices.begin())};
}

Names legalNames(const Run& run) {
    Names names;
    for (std::size_t choice = 0; const bool legal : run.legalChoices()) {
        if (const std::string& name = run.actions().back().choices[choice++]; legal) {
            names.push_back(name);
        }
    }
    return names;
}

} // namespace

class EnvironmentTest : public QObject {
    Q_OBJECT

private slots:
    void everyObservationIsDeclaredAndWithinItsBounds() {
        for (const std::string& name : builtInStages()) {
            const LoadedStage loaded = loadStage(name, worlds());
            const std::unique_ptr<Run> run =
                loaded.stage->start({loaded.world->info().agents.front().name}, nullptr);
            const Parameters declared = run->observations();
            for (int step = 0; step < 100 && run->step(); ++step) {
                const std::vector<double> values = run->observe();
                QCOMPARE(values.size(), declared.size());
                for (std::size_t i = 0; i < values.size(); ++i) {
                    QCOMPARE(refusalOf([&] { declared[i].check(values[i], {name}); }), "");
                }
            }
        }
    }

    /// A solid sphere that rolls has 5/7 of the pull, and a spin of its speed over its radius.
    void aBallAnswersTheStickAsMechanicsSays() {
        const std::unique_ptr<Run> run = stageOf(floorWithGoal)
                                             .stage->start({.settings = {{"tilt_smoothing", 0.0},
                                                                         {"linear_damping", 0.0},
                                                                         {"angular_damping", 0.0}}},
                                                           nullptr);
        QCOMPARE(joined(namesOf(run->actions())), "stick_x, stick_y, lift");
        QVERIFY(run->legalChoices().empty());
        CHECK_NEAR(observed(*run, "goal_y"), 30, 1e-6);
        for (int frame = 0; frame < 60; ++frame) {
            QVERIFY(run->step(std::array{0.5, 0.0}));
        }
        const double speed = 5.0 / 7 * 9.81 * 0.5 * 0.5;
        CHECK_NEAR(observed(*run, "velocity_x"), speed, 0.02);
        CHECK_NEAR(observed(*run, "position_x"), speed / 2, 0.03);
        CHECK_NEAR(observed(*run, "spin_y"), speed / 0.4, 0.05);
        CHECK_NEAR(observed(*run, "tilt_x"), 0.5, 1e-6);
        QCOMPARE(observed(*run, "on_ground"), 1);
        QCOMPARE(observed(*run, "frame"), 60);
        QCOMPARE(run->result().outcome, "");
    }

    void aBadActionIsRefusedAndChangesNothing() {
        const LoadedStage plains = loadStage("plains", worlds());
        const std::unique_ptr<Run> run = plains.stage->start({}, nullptr);
        CHECK_HOLDS(refusalOf([&] { run->step(ActionValues{0, NAN}); }),
                    "stick_y must be a number from -1 to 1, not nan");
        CHECK_HOLDS(refusalOf([&] { run->step(ActionValues{0, 1, HUGE_VAL}); }), "lift must be");
        CHECK_HOLDS(refusalOf([&] { run->step(ActionValues{1e300, 1}); }), "stick_x must be");
        CHECK_HOLDS(refusalOf([&] { run->step(ActionValues(4)); }), "not 4 numbers");
        CHECK_HOLDS(refusalOf([&] { run->step(ActionValues()); }), "not 0 numbers");
        CHECK_HOLDS(refusalOf([&] { run->step(); }), "has no agent");
        while (run->step(ActionValues{0, 1})) {
        }
        const std::uint64_t straight = simulate(*plains.stage, {"straight"}).hash;
        CHECK_HOLDS(refusalOf([&] { run->step(ActionValues{0, 1}); }), "has ended");
        CHECK_HOLDS(refusalOf([&] { run->step(); }), "has ended");
        QCOMPARE(run->result().hash, straight);
    }

    void aDoorCanBeOpenedFromOutsideOnceItIsInRange() {
        const std::unique_ptr<Run> run =
            stageOf(floorWithGoal + "[[obstacle]]\ntype = 'door'\nposition = [0, 6, 0]\n")
                .stage->start({}, nullptr);
        const Names& choices = run->actions().back().choices;
        const auto open = static_cast<double>(std::ranges::find(choices, "open 1") - choices.begin());
        QCOMPARE(joined(legalNames(*run)), "none");
        CHECK_HOLDS(refusalOf([&] { run->step(ActionValues{0, 0, 0, open}); }), "'open 1' is not legal now");
        while (!contains(legalNames(*run), "open 1")) {
            QVERIFY(run->step(ActionValues{0, 0.2}));
        }
        for (run->step(ActionValues{0, 0, 0, open}); run->step(ActionValues{0, 0.2});) {
        }
        QCOMPARE(run->result().outcome, "goal");
    }

    /// The warrior strikes for 18 with each 3 of its 6 action points, and has 84 hit points.
    void aUnitFollowsOrdersAndTheOtherTeamAnswers() {
        const std::unique_ptr<Run> run =
            stageOf(battleOf({"W..w"})).stage->start({.settings = {{"first_team", "fixed"}}}, nullptr);
        CHECK_HOLDS(joined(legalNames(*run)), "end, move 2 1, move 3 1, cast");
        CHECK_HOLDS(refusalOf([&] { run->step(order(*run, "move 4 1")); }), "'move 4 1' is not legal now");
        CHECK_HOLDS(refusalOf([&] { run->step(order(*run, "cast strike 4 1")); }), "not legal");
        for (const double bad : {-1.0, 0.5, 1e6, static_cast<double>(NAN)}) {
            CHECK_HOLDS(refusalOf([&] { run->step(ActionValues{bad}); }), "order must be");
        }
        for (const char* name : {"move 3 1", "cast strike 4 1", "cast strike 4 1"}) {
            QVERIFY(run->step(order(*run, name)));
        }
        QCOMPARE(observed(*run, "unit1.column"), 3);
        QCOMPARE(observed(*run, "unit1.action_points"), 0);
        QCOMPARE(observed(*run, "unit2.hit_points"), 84 - 36);
        QCOMPARE(observed(*run, "unit1.hit_points"), 84);
        QVERIFY(run->step(order(*run, "end")));
        QCOMPARE(observed(*run, "round"), 2);
        QCOMPARE(observed(*run, "unit1.hit_points"), 84 - 36);
        while (run->step(order(*run, "end"))) {
        }
        QCOMPARE(run->result().outcome, "loss");
        QVERIFY(legalNames(*run).empty());
        CHECK_HOLDS(refusalOf([&] { run->step(order(*run, "end")); }), "has ended");
    }
};

TILTLAB_TEST(EnvironmentTest)

} // namespace environment_test

#include "environment_test.moc"
