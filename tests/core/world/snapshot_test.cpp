// Saving and restoring runs of both worlds. The oracle is the same run, never interrupted.
#include "core/base/random.h"
#include "tests/support/checks.h"
#include "tests/support/levels.h"
#include "tests/support/runs.h"
#include "tests/support/samples.h"
#include "tests/support/suite.h"

namespace snapshot_test {

using namespace tiltlab;
using namespace tiltlab::test;

namespace {

/// Any action that is legal now.
ActionValues randomAction(const Run& run, RandomStream& random) {
    ActionValues action;
    for (const Parameter& part : run.actions()) {
        const std::vector<bool> legal = part.choices.empty() ? std::vector<bool>() : run.legalChoices();
        std::vector<double> choices;
        for (std::size_t choice = 0; choice < legal.size(); ++choice) {
            choices.insert(choices.end(), legal[choice] ? 1 : 0, static_cast<double>(choice));
        }
        action.push_back(choices.empty() ? random.uniform(part.min, part.max)
                                         : choices[random.below(choices.size())]);
    }
    return action;
}

/// Holds random sticks, gives random orders, and now and then lets the agent act on what has come of that.
void wanderOff(Run& run, RandomStream& random, int steps) {
    ActionValues action;
    for (int step = 0; step < steps && !run.hasEnded(); ++step) {
        if (step % 16 == 0 || !run.legalChoices().empty()) {
            action = randomAction(run, random);
        }
        step % 16 == 15 ? run.step() : run.step(action);
    }
}

bool isSame(const RunResult& a, const RunResult& b) {
    const auto sameTrack = [](const Track& one, const Track& other) {
        return one.lastFrame == other.lastFrame && one.points == other.points;
    };
    return a.hash == b.hash && a.outcome == b.outcome && a.metrics == b.metrics && a.remark == b.remark &&
           std::ranges::equal(a.tracks, b.tracks, sameTrack);
}

/// Plays a run in pieces. After each it saves, wanders off, and restores into the one or the other of two
/// runs.
RunResult piecedTogether(const Stage& stage, const RunSpec& spec, int longestPiece) {
    RandomStream random(spec.seed, "detours");
    std::array runs{stage.start(spec, nullptr), stage.start(spec, nullptr)};
    Run* run = runs[0].get();
    while (!run->hasEnded()) {
        const Snapshot snapshot = run->save();
        wanderOff(*run, random, static_cast<int>(random.below(2 * longestPiece)));
        run = runs.at(random.below(2)).get();
        run->restore(snapshot);
        for (int left = 1 + static_cast<int>(random.below(longestPiece)); left > 0 && run->step(); --left) {
        }
    }
    return run->result();
}

void check(Names& faults, const std::string& label, const Stage& stage, const RunSpec& spec,
           int longestPiece = 25) {
    if (!isSame(piecedTogether(stage, spec, longestPiece), simulate(stage, spec))) {
        faults.push_back(fmt::format("{} {} (seed {})", label, spec.agent, spec.seed));
    }
}

} // namespace

class SnapshotTest : public QObject {
    Q_OBJECT

private slots:
    void everyBuiltInStageGoesOnToTheUnbrokenResultWithEveryAgent() {
        Names faults;
        for (std::uint32_t seed = 1; const std::string& name : builtInStages()) {
            const LoadedStage loaded = loadStage(name, worlds());
            const bool rolls = loaded.world == worlds().front();
            for (const AgentInfo& agent : loaded.world->info().agents) {
                if (agent.fileSuffix.empty()) {
                    const Settings settings{{"max_frames", agent.name == "navigator" ? 1200.0 : 240.0},
                                            {"control_noise", 0.05},
                                            {"w2", 0.4},
                                            {"wander_weight", 0.3},
                                            {"frame_budget", 1500.0},
                                            {"samples", 2.0},
                                            {"horizon", 0.1}};
                    check(faults, name, *loaded.stage, {agent.name, rolls ? settings : Settings(), seed++},
                          rolls ? 25 : 2);
                }
            }
        }
        QCOMPARE(joined(faults), "");
    }

    void soDoEveryPlannerAndEveryClassOfBall() {
        Names faults;
        const LoadedStage floors = loadStage("floors", worlds());
        const Parameters parameters = floors.stage->parameters("navigator");
        for (const std::string& planner : findNamed(parameters, "planner")->choices) {
            check(faults, planner, *floors.stage,
                  {"navigator", {{"planner", planner}, {"max_frames", 900.0}}});
        }
        check(faults, "jumper", *loadStage("hurdles", worlds()).stage, {"navigator", {{"class", "jumper"}}});
        check(faults, "flyer", *loadStage("chasm", worlds()).stage, {"navigator", {{"class", "flyer"}}});
        QCOMPARE(joined(faults), "");
    }

    void soDoesAPatrolWithItsIntrudersAndObstacles() {
        Names faults;
        for (const std::string name : {"courtyard", "warehouse", "outpost"}) {
            const LoadedStage loaded = loadStage(name, worlds());
            if (loaded.world == worlds().front()) {
                check(faults, name, *loaded.stage, {"patrol", {{"max_frames", 2400.0}}, 3}, 100);
            }
        }
        QCOMPARE(joined(faults), "");
    }

    void soDoContactsThatAreWarmStartedWithoutSmoothSeams() {
        Names faults;
        for (const std::string name : {"diamond", "maze", "ferry", "turning-bridge", "crowd"}) {
            check(faults, name, *loadStage(name, worlds()).stage,
                  {"navigator", {{"smooth_seams", false}, {"max_frames", 600.0}}}, 10);
        }
        QCOMPARE(joined(faults), "");
    }

    /// They pile up in a bowl of boxes, are thrown faster than their radius a frame, and fall out.
    void soDoBallsThatCollideAndLeave() {
        const LoadedStage stage =
            stageOf("start = [0, 0, 0.4]\nfall_out_z = -3\n[[goal]]\nposition = [0, 0, 90]\n" +
                    boxAt({0, 0, -0.5}, {12, 12, 1}) + boxAt({6, 0, 1}, {0.2, 12, 4}) +
                    boxAt({0, 6, 1}, {12, 0.2, 4}) + boxAt({0, -6, 1}, {12, 0.2, 4}) +
                    boxAt({0, -3, 0.2}, {5, 0.4, 0.6}, "spin = [0, 0, 90]") +
                    "[[jump_pad]]\nposition = [0, 2, 0.4]\nradius = 1\nvelocity = [35, 5, "
                    "0]\n[[ball]]\nposition = [2, 0, 0.4]\ncount = 16\nspacing = 0.9\n"
                    "set = { target = 'player', separation_weight = 0, edge_weight = 0, wall_weight = 0 }\n");
        Names faults;
        for (std::uint32_t seed = 1; seed <= 8; ++seed) {
            check(faults, "pile", *stage.stage,
                  {"steering",
                   {{"max_frames", 400.0}, {"control_noise", 1.0}, {"smooth_seams", seed % 2 == 0}},
                   seed},
                  4);
        }
        QCOMPARE(joined(faults), "");
    }

    void soDoNeverballLevelsWithTheirSwitchesCoinsAndMovingBodies() {
        Names faults;
        const std::vector<Level> levels = levelsWithGoals();
        QVERIFY(levels.size() > 100);
        for (std::size_t level = 0; level < levels.size(); level += 5) {
            const LoadedStage loaded = loadStage(levels[level].file, worlds());
            check(faults, levels[level].label, *loaded.stage,
                  {level % 3 == 0 ? "navigator" : "steering", {{"max_frames", 600.0}}, 1});
        }
        QCOMPARE(joined(faults), "");
    }

    void aSnapshotServesTwiceAndOutlivesItsRunAndItsLoadedStage() {
        const RunSpec spec{"navigator"};
        std::unique_ptr<Run> run = loadStage("ferry", worlds()).stage->start(spec, nullptr);
        RandomStream random(1, "detours");
        const Snapshot start = run->save();
        const std::vector<double> seenAtStart = run->observe();
        for (const int detour : {40, 2000}) {
            wanderOff(*run, random, detour);
            run->restore(start);
            QVERIFY(run->observe() == seenAtStart && run->lastActions().empty());
            while (run->step()) {
            }
            QVERIFY(isSame(run->result(), simulate(*loadStage("ferry", worlds()).stage, spec)));
        }
    }

    void whatCannotBeSavedOrRestoredIsNamed() {
        const std::string script = "function control(ball) return vec(0, 1) end";
        const LoadedStage scripted = stageOf(
            "start = [0, 0, 0.4]\n[[goal]]\nposition = [0, 5, 0.4]\n" + boxAt({0, 0, -0.5}, {20, 20, 1}) +
                "[[ball]]\nname = 'rival'\nposition = [3, 0, 0.4]\nagent = 'script'\nfile = 'r.lua'\n",
            {{"r.lua", script}});
        CHECK_HOLDS(refusalOf([&] { scripted.stage->start({"straight"}, nullptr)->save(); }),
                    "the agent of the ball 'rival' is of kind 'script'");
        const LoadedStage plains = loadStage("plains", worlds());
        const RunSpec own{.agent = "script", .file = plains.world->loadAgentFile("script", "r.lua", script)};
        CHECK_HOLDS(refusalOf([&] { plains.stage->start(own, nullptr)->save(); }),
                    "its agent is of kind 'script'");

        const Snapshot snapshot = plains.stage->start({"straight"}, nullptr)->save();
        Recording recording;
        CHECK_HOLDS(refusalOf([&] { plains.stage->start({"straight"}, &recording)->restore(snapshot); }),
                    "recording");
        CHECK_HOLDS(refusalOf([&] {
                        plains.stage->start({"straight", {{"tilt", 0.2}}}, nullptr)->restore(snapshot);
                    }),
                    "other settings");
        CHECK_HOLDS(refusalOf([&] {
                        loadStage("meadow", worlds()).stage->start({"random"}, nullptr)->restore(snapshot);
                    }),
                    "not of this run's loaded stage");
        CHECK_HOLDS(refusalOf([&] { plains.stage->start({"straight"}, nullptr)->restore({}); }),
                    "not of this run's loaded stage");
    }
};

TILTLAB_TEST(SnapshotTest)

} // namespace snapshot_test

#include "snapshot_test.moc"
