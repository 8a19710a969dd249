// Patrols, the Smart Map's obstacles, and sampling planners among moving balls.
#include "core/study/replay.h"
#include "tests/support/checks.h"
#include "tests/support/folder.h"
#include "tests/support/runs.h"
#include "tests/support/samples.h"
#include "tests/support/suite.h"

namespace patrol_test {

using namespace tiltlab;
using namespace tiltlab::test;

namespace {

const std::string yard = "start = [0, 0, 0.4]\n" + boxAt({0, 8, -0.5}, {30, 26, 1});
const std::string goal = "[[goal]]\nposition = [0, 16, 0.4]\n";

/// A wall across the yard, with a doorway 3 m wide on the way to the goal. Its right part is this long;
/// at 13.5 m there is no way round.
std::string wall(double right = 13.5) {
    return yard + goal + boxAt({-8.25, 8, 1}, {13.5, 0.4, 2}) +
           boxAt({1.5 + right / 2, 8, 1}, {right, 0.4, 2});
}

std::string obstacle(const std::string& type, int rank = 1) {
    return fmt::format("[[obstacle]]\ntype = '{}'\nrank = {}\nposition = [0, 8, 0.4]\n", type, rank);
}

std::string post(double x, double y) {
    return fmt::format("[[post]]\nposition = [{}, {}, 0.4]\n", x, y);
}

Played guard(const std::string& stage, const Settings& settings = {}) {
    return play(stageOf(stage), {"patrol", settings, 1});
}

std::ptrdiff_t countOf(const Played& run, const std::string& event) {
    return std::ranges::count_if(run.recording.events,
                                 [&](const Event& one) { return one.text.starts_with(event); });
}

} // namespace

class PatrolTest : public QObject {
    Q_OBJECT

private slots:
    void rtRrtStarRewiresRoundABallThatHitsARoutePlannedOnce() {
        const LoadedStage stage = stageOf(
            "start = [0, -14, 0.4]\n[[goal]]\nposition = [0, 14, 0.4]\n" + boxAt({0, 0, -0.5}, {40, 34, 1}) +
                "[[ball]]\nposition = [-7.5, 0, 1.2]\nagent = 'script'\nfile = 'o.lua'\nset = { ball_radius "
                "= 1.2, start_jitter = 0.7 }",
            {{"o.lua", "function control(ball) return stick_for(vec(2.5, 0) - ball.velocity) end"}});
        const auto untouched = [&](const char* planner) {
            return std::ranges::count_if(
                playSeeds(stage, {"navigator", {{"planner", planner}}}, 100), [](const Played& run) {
                    return run.result.outcome == "goal" && run.number("collisions") == 0;
                });
        };
        const std::ptrdiff_t once = untouched("grid");
        const std::ptrdiff_t rewired = untouched("rt_rrt_star");
        qInfo() << "untouched:" << once << "planned once," << rewired << "rewired";
        QVERIFY(once < 50 && rewired >= 95);
        const Played run = play(stage, {"navigator", {{"planner", "rt_rrt_star"}}, 1});
        QVERIFY(findNamed(run.recording.overlays, "Tree") != nullptr &&
                findNamed(run.recording.overlays, "Blocked nodes") != nullptr);
    }

    void aDoorBlocksUntilItIsOpenedAndIsClosedBehind() {
        const Played run = guard(wall() + obstacle("door"));
        QCOMPARE(run.result.outcome, "goal");
        QVERIFY(run.at(run.frameOf("Open: door") + 59).y < 7.5 && run.at(run.frameOf("Close: door")).y > 8.5);
        QCOMPARE(run.number("obstacle_frames"), 60 + 30);
        CHECK_NEAR(run.at(run.recording.lastFrame, "door").z, 0.7, 1e-4);
        QCOMPARE(play(stageOf(wall() + obstacle("door")), {"straight"}).result.outcome, "timeout");
    }

    void aLockedDoorIsBrokenOrGoneRoundWhicheverIsQuicker() {
        const std::string locked = obstacle("door", 2) +
                                   "[[smart_map]]\ntype = 'door'\nrank = 2\nactions = [{ name = 'break', "
                                   "effect = 'damage', damage = 20 }]";
        const Played breaking = guard(wall() + locked);
        QCOMPARE(countOf(breaking, "Break: door"), 2 * 40 / 20);
        QCOMPARE(breaking.result.outcome, "goal");
        const Played round = guard(wall(2) + locked);
        QCOMPARE(round.result.outcome, "goal");
        QCOMPARE(round.number("obstacle_frames"), 0);
        QCOMPARE(guard(wall(11) + locked, {{"time_weight", 0.5}}).number("obstacle_frames"), 4 * 60);
        QCOMPARE(guard(wall(11) + locked, {{"time_weight", 10.0}}).number("obstacle_frames"), 0);
    }

    void aCrateIsJumpedOrIfItIsFlimsyBroken() {
        const Played jumping = guard(wall() + obstacle("crate"));
        QCOMPARE(jumping.result.outcome, "goal");
        QCOMPARE(countOf(jumping, "Jump: crate"), 1);
        CHECK_NEAR(jumping.at(jumping.recording.lastFrame, "crate").z, 0.35, 1e-4);
        const Played breaking =
            guard(wall() + obstacle("crate") + "[[smart_map]]\ntype = 'crate'\nhealth = 10");
        QVERIFY(breaking.frameOf("The crate is broken") > 0 && breaking.result.outcome == "goal");
    }

    void anAnimalBitesAndIsShotOrKnifed() {
        const Played run = guard(wall() + obstacle("animal", 4));
        QVERIFY(countOf(run, "Shoot: animal") > 0 && countOf(run, "Knife: animal") > 0 &&
                countOf(run, "Takes 16 damage: animal's hit") > 0);
        QVERIFY(run.frameOf("The animal is down") > 0 && run.result.outcome == "goal");
    }

    void aSoldierShootsFromAfarAndADefenceStopsMostOfIt() {
        const Played open = guard(wall() + obstacle("soldier"), {{"defend", false}});
        const int viewState = open.frameOf("Takes 6 damage: soldier's gun");
        QVERIFY(viewState > 0 && distance(open.at(viewState), open.at(viewState, "soldier")) > 1.5);
        const Played defended = guard(wall() + obstacle("soldier"));
        QVERIFY(countOf(defended, "Defend: soldier") > 0 && defended.frameOf("The soldier is down") > 0);
        QVERIFY(defended.number("damage_taken") < open.number("damage_taken"));
    }

    void aZombieIsShotBeforeItArrivesAndDefeatsAGuardThatDoesNothing() {
        const Played run = guard(wall() + obstacle("zombie"));
        QCOMPARE(countOf(run, "Shoot: zombie"), 3);
        QCOMPARE(run.number("damage_taken"), 0);
        const Played idle =
            play(stageOf(yard + goal + "[[obstacle]]\ntype = 'zombie'\nposition = [0, 4, 0.4]"),
                 {"steering", {{"seek_weight", 0.0}, {"separation_weight", 0.0}}});
        QCOMPARE(idle.result.outcome, "defeated");
        QCOMPARE(countOf(idle, "Takes 10 damage"), 10);
    }

    void aTypeIsAddedWithoutCode() {
        const Played run = guard(wall() + obstacle("web") +
                                 "[[smart_map]]\ntype = 'web'\nsize = [3, 0.1, 2]\nhealth = 3\nactions = [{ "
                                 "name = 'cut', effect = 'damage', damage = 1, seconds = 0.5 }]");
        QCOMPARE(countOf(run, "Cut: web"), 3);
        QCOMPARE(run.number("obstacle_frames"), 90);
    }

    void idlenessGrowsWithTimeUntilAPostIsVisited() {
        const std::string stage = yard + post(0, 0) + post(0, 12);
        const Played still = play(stageOf(stage), {"straight", {{"tilt", 0.0}, {"max_frames", 1200.0}}});
        QCOMPARE(still.result.outcome, "timeout");
        CHECK_NEAR(still.number("worst_idleness"), 20, 1e-9);
        CHECK_NEAR(still.number("idleness"), (0 + 20.0 / 2) / 2, 1e-9);
        const Played roaming = guard(stage, {{"max_frames", 2400.0}});
        QCOMPARE(roaming.result.outcome, "patrolled");
        QVERIFY(roaming.number("worst_idleness") < 12);
    }

    void anIntruderIsSeenOrHeardPursuedAndCaught() {
        const std::string stage = yard + post(0, 0) + post(-3, 0) + boxAt({0, 4, 1}, {12, 0.4, 2}) +
                                  "[[intruder]]\nposition = [0, 9, 0.4]\nfirst = 1\nevery = 0\n";
        const Played hearing = guard(stage + "set.speed = 2");
        QCOMPARE(hearing.frameOf("An intruder arrives"), 60);
        QVERIFY(hearing.frameOf("Hears an intruder") > 60);
        CHECK_NEAR(hearing.number("time_to_catch"), (hearing.frameOf("Catches an intruder") - 60) / 60.0,
                   1e-9);
        CHECK_HOLDS(joined(hearing.states()), "Return");
        QCOMPARE(guard(stage + "set.speed = 0.2").number("caught"), 0); // too quiet, and behind a wall
        const Played seeing = guard(
            yard + post(0, 0) + "[[intruder]]\nposition = [0, 8, 0.4]\nmanner = 'flee'", {{"hearing", 0.0}});
        QVERIFY(seeing.frameOf("Sees an intruder") > 0 && seeing.number("caught") == 1);
    }

    void whatCannotWorkGetsAClearMessage() {
        const RunResult result = guard(yard + post(0, 5) + post(0, 60)).result;
        QCOMPARE(result.outcome + ": " + result.remark,
                 "unreachable: no way leads to post 2, at (0, 60, 0.4)");
        CHECK_HOLDS(
            refusalOf([] { stageOf(wall() + obstacle("dor")); }),
            "the Smart Map has no action for this obstacle: unknown type 'dor'; did you mean 'door'?");
        CHECK_HOLDS(refusalOf([] { stageOf(wall() + "[[smart_map]]\ntype = 'ghost'"); }),
                    "no action that deals with 'ghost' of rank 1");
        CHECK_HOLDS(
            refusalOf([] { planOf("stages = ['outpost']\n[[agent]]\nkind = 'patrol'\nset.iterations = 0"); }),
            "e.toml:4: iterations must be a whole number from 1");
    }

    void runsAreTheSameOnAnyThreadsAndInReplay() {
        const Folder folder;
        const std::string experiment =
            "stages = ['courtyard', 'warehouse', 'outpost']\nset.max_frames = 900\n[[agent]]\nkind = "
            "'patrol'\nsweep.planner = ['rt_rrt_star', 'prm', 'rrt', 'rrt_star']";
        const StudyReader one(sweepInto(folder / "one.tiltlab", experiment, 1));
        const StudyReader four(sweepInto(folder / "four.tiltlab", experiment, 4));
        for (std::int64_t run = 1; run <= 12; ++run) {
            QVERIFY(one.row(run) == four.row(run));
            QCOMPARE(Replayer(worlds()).replay(one, run).mismatch, "");
        }
    }

    void theBuiltInPatrolsAreGotThrough() {
        for (const char* stage : {"courtyard", "warehouse", "outpost"}) {
            QCOMPARE(successesOf(playSeeds(loadStage(stage, worlds()), {"patrol"}, 2), "patrolled"), 2);
        }
    }
};

TILTLAB_TEST(PatrolTest)

} // namespace patrol_test

#include "patrol_test.moc"
