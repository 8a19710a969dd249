// The solver, predictive sampling and a script's rollouts, as runs and in studies.
#include "core/api/api.h"
#include "core/study/replay.h"
#include "tests/support/checks.h"
#include "tests/support/folder.h"
#include "tests/support/program.h"
#include "tests/support/runs.h"
#include "tests/support/samples.h"
#include "tests/support/suite.h"

namespace look_ahead_test {

using namespace tiltlab;
using namespace tiltlab::test;

namespace {

const Settings firstWay{{"hasten_frames", 0.0}, {"frame_budget", 2e6}};

std::vector<Point> pointsOf(const Played& played, const std::string& layer) {
    std::vector<Point> points;
    std::ranges::transform(findNamed(played.recording.overlays, layer)->items, std::back_inserter(points),
                           &OverlayItem::from);
    return points;
}

Played playScript(const std::string& stage, const std::string& text, const Settings& settings = {}) {
    const LoadedStage loaded = loadStage(stage, worlds());
    return play(loaded, {"script", settings, 1, loaded.world->loadAgentFile("script", "s.lua", text)});
}

const char* const foreteller = R"(local due
function control(ball)
  if ball.frame == 40 then due = rollout({ vec(1, 0), vec(0, 1) }, 15) end
  if ball.frame == 55 then print((due.path[1] - ball.position):length()) end
  if ball.frame == 70 then print((due.position - ball.position):length() + math.abs(due.height - ball.height)) end
  return ball.frame >= 40 and ball.frame < 55 and vec(1, 0) or vec(0, 1)
end)";

} // namespace

class LookAheadTest : public QObject {
    Q_OBJECT

private slots:
    void theSolverFinishesEveryBuiltInStageThatARollerCan() {
        Names unfinished;
        for (const std::string& name : builtInStages()) {
            const LoadedStage loaded = loadStage(name, worlds());
            if (loaded.world == worlds().front() && name != "hurdles" && name != "chasm" &&
                simulate(*loaded.stage, {"solver", firstWay}).metrics.at("completed") != Value(1.0)) {
                unfinished.push_back(name);
            }
        }
        QCOMPARE(joined(unfinished), "");
    }

    void itFindsWaysOnWhichTheNavigatorHasNoRoute() {
        // The only way past the wall is a teleporter in mid-air, under the floor.
        const LoadedStage ledge =
            stageOf("start = [0, 0, 0.4]\ngoal = [{ position = [0, 12, 0.4] }]\n"
                    "teleporter = [{ position = [0, -6, -4], radius = 1.5, exit = [0, 12, 3] }]\n" +
                    boxAt({0, 0, -0.25}, {6, 6, 0.5}) + boxAt({0, 12, -0.25}, {8, 8, 0.5}) +
                    boxAt({0, 6, 3}, {30, 1, 20}));
        QCOMPARE(play(ledge, {"navigator"}).result.outcome, "unreachable");
        QCOMPARE(play(ledge, {"solver", firstWay}).result.outcome, "goal");
    }

    void itFinishesALevelOfManyMovingBodiesUnderEitherRules() {
        const LoadedStage level = loadStage("/usr/share/games/neverball/map-hard/frogger.sol", worlds());
        for (const char* rules : {"tiltlab", "neverball"}) {
            QCOMPARE(
                simulate(*level.stage,
                         {"solver", {{"rules", rules}, {"require_coins", false}, {"hasten_frames", 0.0}}})
                    .outcome,
                "goal");
        }
    }

    void itMakesAWayQuicker() {
        const LoadedStage diamond = loadStage("diamond", worlds());
        QVERIFY(play(diamond, {"solver", firstWay}).number("frames") > 396);
        QVERIFY(play(diamond, {"solver", {{"hasten_frames", 3e5}}}).number("frames") <= 396);
    }

    void itCollectsCoinsAndMeetsATightLimit() {
        const LoadedStage coins = stageOf("start = [0, 0, 0.4]\ngoal = [{ position = [0, 3, 0.4] }]\ncoin = "
                                          "[{ position = [6, 0, 0.4] }, { position = [-6, 4, 0.4] }]\n" +
                                          boxAt({0, 0, -0.25}, {16, 16, 0.5}));
        const double usual = play(coins, {"navigator", {{"require_coins", true}}}).number("frames");
        const Played solved = play(
            coins, {"solver", {{"require_coins", true}, {"max_frames", usual - 30}, {"hasten_frames", 0.0}}});
        QCOMPARE(solved.result.outcome, "goal");
        QCOMPARE(std::ranges::count(solved.recording.events, "Collects a coin", &Event::text), 2);
    }

    void aFailureKeepsToTheBudgetAndShowsHowFarItGot() {
        const Played failed = play(loadStage("chasm", worlds()), {"solver", {{"frame_budget", 1e5}}});
        QCOMPARE(failed.result.outcome, "unsolved");
        QVERIFY(failed.result.remark.ends_with("which does not show that there is none"));
        QVERIFY(failed.number("simulated_frames") > 9e4 && failed.number("simulated_frames") <= 1e5);
        QVERIFY(pointsOf(failed, "Reached").size() > 20);
        const Played late =
            play(loadStage("plains", worlds()), {"solver", {{"frame_budget", 1e5}, {"max_frames", 100.0}}});
        QVERIFY(late.result.outcome == "unsolved" &&
                late.result.remark.find("no way quicker than 18") != std::string::npos);
    }

    void noBudgetIsEverOverrun() {
        const LoadedStage plains = loadStage("plains", worlds());
        for (std::uint32_t seed = 0; seed < 60; ++seed) {
            const double budget = 1000 + 37 * seed;
            const Settings settings{{"frame_budget", budget}, {"max_frames", 100.0}};
            const RunResult result = simulate(*plains.stage, {"solver", settings, seed});
            QVERIFY(std::get<double>(result.metrics.at("simulated_frames")) <= budget);
        }
    }

    void underNoiseBothStillArrive() {
        const Settings noisy{{"start_jitter", 0.2}, {"control_noise", 0.3}, {"hasten_frames", 5e4}};
        const LoadedStage bridge = loadStage("bridge", worlds());
        for (const char* agent : {"solver", "lookahead"}) {
            QCOMPARE(successesOf(playSeeds(bridge, {agent, noisy}, 3)), 3);
        }
    }

    void lookaheadCountsAndDrawsItsCandidates() {
        const Settings settings{
            {"max_frames", 20.0}, {"samples", 7.0}, {"horizon", 0.51}, {"round_frames", 5.0}};
        const LoadedStage diamond = loadStage("diamond", worlds());
        const Played played = play(diamond, {"lookahead", settings});
        QCOMPARE(played.number("simulated_frames"), 7 * (20 + 15 + 10 + 5)); // each ends at the run's limit
        QVERIFY(pointsOf(played, "Candidates").size() >= 28);
        QCOMPARE(played.result.hash, simulate(*diamond.stage, {"lookahead", settings}).hash);
    }

    void aStudyStoresWhatWasFoundAndCanSearchAgain() {
        const Folder folder;
        const std::string experiment =
            folder.write("e.toml", "stages = ['bridge', 'chasm']\ntracks = false\nset.control_noise = 0.1\n"
                                   "agent = [{ kind = 'solver', set = { frame_budget = 60000 } }]");
        for (const char* shard : {"1", "2"}) {
            outputOf({"sweep", experiment, "-o", folder / (shard + std::string(".tiltlab")), "--shard",
                      shard + std::string("/2")});
        }
        outputOf({"merge", folder / "1.tiltlab", folder / "2.tiltlab", "-o", folder / "merged.tiltlab"});
        const std::string study = folder / "s.tiltlab";
        outputOf({"sweep", experiment, "-o", study, "--reuse", folder / "merged.tiltlab"});
        outputOf({"verify", study});
        outputOf({"verify", study, "--search"});
        QVERIFY(findNamed(Replayer(worlds()).replay(StudyReader(study), 2).recording.overlays, "Reached") !=
                nullptr);

        alter(study,
              "UPDATE solutions SET bytes = (SELECT bytes FROM solutions WHERE run = 2) WHERE run = 1");
        QCOMPARE(test::tiltlab({"verify", study}).out, "1 of 2 runs came out differently: 1\n");
        outputOf({"verify", study, "--search"});
        alter(study, "UPDATE solutions SET bytes = x'00' WHERE run = 1");
        QVERIFY(test::tiltlab({"verify", study}).err.find("the stored solution of run 1 is damaged") !=
                std::string::npos);
    }

    void aStoredSolutionThatDoesNotFitIsRefused() {
        const LoadedStage plains = loadStage("plains", worlds());
        for (const char* solution : {"9 1 0 2 0 1000 0 0", "9 1 0 1 0 1000 0 77", "9 1 0 1 0 1000 0 0 x"}) {
            CHECK_HOLDS(
                refusalOf([&] { simulate(*plains.stage, {.agent = "solver", .solution = solution}); }),
                "stored controls are damaged");
        }
    }

    void solveRecordsControlsThatPlayAsAPlainRun() {
        const Folder folder;
        const auto hashOf = [](const std::string& printed) { return printed.substr(printed.rfind("hash")); };
        const std::string solved = outputOf(
            {"solve", "ferry", "--set", "hasten_frames=50000", "--record", folder / "way.csv", "--json"});
        QVERIFY(solved.find("\"goal\"") != std::string::npos);
        QCOMPARE(
            hashOf(outputOf({"run", "ferry", "--agent", "recorded", "--file", folder / "way.csv", "--json"})),
            hashOf(solved));
    }

    void aRolloutForetellsTheRunButNotItsNoise() {
        for (const char* stage : {"slopes", "crowd"}) {
            const Played exact = playScript(stage, foreteller, {{"max_frames", 80.0}});
            QCOMPARE(std::ranges::count(exact.recording.events, "0.0", &Event::text), 2);
        }

        QCOMPARE(std::ranges::count(
                     playScript("slopes", foreteller, {{"max_frames", 80.0}, {"control_noise", 0.1}})
                         .recording.events,
                     "0.0", &Event::text),
                 0);
        QVERIFY(playScript("plains", "function control() rollout({ 1 }) end")
                    .result.remark.find("a list of sticks") != std::string::npos);
        QVERIFY(playScript("plains", "function control() while true do rollout({ vec(0, 0) }, 99) end end")
                    .result.remark.find("limit") != std::string::npos);
        QVERIFY(
            outputOf({"run", "maze", "--agent", "script", "--file", "shooting", "--json"}).find("\"goal\"") !=
            std::string::npos);
    }

    void onlyTheRunsOwnBallLooksAhead() {
        CHECK_HOLDS(refusalOf([&] {
                        stageOf("start = [0, 0, 1]\ngoal = [{ position = [0, 3, 0] }]\nball = [{ name = 'b', "
                                "position = [2, 0, 1], agent = 'solver' }]\n" +
                                boxAt({0, 0, 0}, {9, 9, 1}));
                    }),
                    "can steer only the ball whose run it is");
    }
};

TILTLAB_TEST(LookAheadTest)

} // namespace look_ahead_test

#include "look_ahead_test.moc"
