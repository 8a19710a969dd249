// The navigator, with each of its planners and classes of ball.
#include "core/analysis/statistics.h"
#include "tests/support/checks.h"
#include "tests/support/levels.h"
#include "tests/support/runs.h"
#include "tests/support/samples.h"
#include "tests/support/suite.h"

namespace navigator_test {

using namespace tiltlab;
using namespace tiltlab::test;

namespace {

const std::string opening =
    "start = [0, 0, 0.4]\n[[goal]]\nposition = [0, 12, 0.4]\n" + boxAt({0, 6, -0.5}, {24, 20, 1});
const Names automatic{"grid", "navmesh", "corners", "rt_rrt_star"};

/// A wall across the stage, with a gap 1.2 m wide on the straight line and one 4 m wide far aside.
const std::string gaps = opening + boxAt({-6.3, 6, 1}, {11.4, 0.4, 2}) + boxAt({4.3, 6, 1}, {7.4, 0.4, 2});

std::string waypoint(const std::string& name, double x, double y) {
    return fmt::format("[[waypoint]]\nname = '{}'\nposition = [{}, {}, 0.4]\n", name, x, y);
}

std::string edge(const std::string& from, const std::string& to, const std::string& more = "") {
    return fmt::format("[[edge]]\nfrom = '{}'\nto = '{}'\n{}\n", from, to, more);
}

/// Where it crosses the line halfway to the goal.
float crossingOf(const Played& run) {
    const auto& poses = run.recording.motions[0].poses;
    return poses
        .at(std::ranges::find_if(poses, [](const Pose& pose) { return pose.position.y > 6; }) - poses.begin())
        .position.x;
}

} // namespace

class NavigatorTest : public QObject {
    Q_OBJECT

private slots:
    void itCompletesTheThesissStagesReliablyAndFast() {
        for (const auto& [stage, mostFrames] :
             std::map<std::string, double>{{"plains", 190}, {"diamond", 436}, {"slopes", 1050}}) {
            const std::vector<Played> runs =
                playSeeds(loadStage(stage, worlds()), {"navigator", {{"start_jitter", 0.2}}}, 100);
            std::vector<double> frames;
            std::ranges::transform(runs, std::back_inserter(frames),
                                   [](const Played& run) { return run.number("frames"); });
            QVERIFY2(successesOf(runs) >= 99 && quantile(frames, 0.5) <= mostFrames, stage.c_str());
        }
    }

    void everyPlannerCompletesEveryBuiltInStageThatItsClassCan() {
        const std::map<std::string, Names> beyond{
            {"roller", {"chasm", "hurdles"}}, {"jumper", {"chasm"}}, {"flyer", {}}};
        Names faults;
        for (const std::string& stage : builtInStages()) {
            const LoadedStage loaded = loadStage(stage, worlds());
            const bool hasGoal =
                loaded.world == worlds().front() && findNamed(loaded.stage->metrics(), "idleness") == nullptr;
            for (const auto& [ballClass, impossible] : beyond) {
                for (const std::string& planner : hasGoal ? automatic : Names()) {
                    const Played run =
                        playSeeds(loaded, {"navigator", {{"class", ballClass}, {"planner", planner}}}, 1)
                            .front();
                    if (contains(impossible, stage) ? run.result.outcome != "unreachable"
                                                    : run.number("completed") != 1) {
                        faults.push_back(
                            fmt::format("{} {} {}: {}", stage, ballClass, planner, run.result.outcome));
                    }
                }
            }
        }
        QCOMPARE(joined(faults), "");
    }

    void itCompletesMostNeverballLevelsThatStandStill() {
        int levels = 0;
        int completed = 0;
        for (const Level& level : levelsWithGoals()) {
            if (level.standsStill) {
                ++levels;
                completed += successesOf(playSeeds(loadStage(level.file, worlds()), {"navigator"}, 1));
            }
        }
        QCOMPARE(levels, 66);
        QVERIFY2(completed >= 45, std::to_string(completed).c_str());
    }

    void aGapIsTakenOnlyWithRoomForTheBallAndItsClearance() {
        const LoadedStage stage = stageOf(gaps);
        for (const std::string& planner : automatic) {
            const auto crossingWith = [&](const char* name, double value) {
                return crossingOf(play(stage, {"navigator", {{"planner", planner}, {name, value}}}));
            };
            // Sampling finds a wide way before a narrow one, and the ball is then soon nearer to that.
            const LoadedStage narrow =
                planner == "rt_rrt_star" ? stageOf(gaps + boxAt({10, 6, 1}, {4, 0.4, 2})) : stage;
            CHECK_NEAR(crossingOf(play(narrow, {"navigator", {{"planner", planner}, {"clearance", 0.0}}})), 0,
                       0.2);
            CHECK_NEAR(crossingWith("clearance", 0.5), 10, 1.5);
            CHECK_NEAR(crossingWith("ball_radius", 0.7), 10, 2);
            const Played none = play(stage, {"navigator", {{"planner", planner}, {"clearance", 2.5}}});
            QCOMPARE(none.result.outcome, "unreachable");
            CHECK_HOLDS(none.result.remark, "for a roller of radius 0.4 with a clearance of 2.5");
        }
    }

    void edgesCanBeOneWayOrForSomeClasses() {
        const std::string graph = gaps + waypoint("a", 0, 1) + waypoint("b", 0, 11) +
                                  waypoint("round", 10, 6) + edge("a", "round") + edge("round", "b");
        const auto crossingWith = [&](const std::string& direct, const std::string& ballClass) {
            return crossingOf(play(stageOf(graph + direct),
                                   {"navigator", {{"planner", "waypoints"}, {"class", ballClass}}}));
        };
        CHECK_NEAR(crossingWith(edge("b", "a"), "roller"), 0, 0.2);
        CHECK_NEAR(crossingWith(edge("b", "a", "one_way = true"), "roller"), 10, 2);
        CHECK_NEAR(crossingWith(edge("a", "b", "classes = ['jumper']"), "roller"), 10, 2);
        CHECK_NEAR(crossingWith(edge("a", "b", "classes = ['jumper']"), "jumper"), 0, 0.2);
        CHECK_HOLDS(play(stageOf(gaps), {"navigator", {{"planner", "waypoints"}}}).result.remark,
                    "has no waypoints");
        CHECK_HOLDS(refusalOf([&] { stageOf(graph + edge("a", "rond")); }), "did you mean 'round'");
    }

    void aVastDeviceAndAFarWaypointDoNotHoldUpThePlan() {
        const LoadedStage stage =
            stageOf(opening + waypoint("a", 0, 1) + waypoint("b", 0, 11) + waypoint("far", -60'000, 0) +
                    edge("a", "b") +
                    "[[jump_pad]]\nposition = [90000, 0, 0]\nradius = 50000\nvelocity = [0, 0, 5]\n");
        QCOMPARE(play(stage, {"navigator", {{"planner", "waypoints"}}}).result.outcome, "goal");
    }

    void floorsTakeAJumpPadATeleporterAndADrop() {
        for (const std::string planner : {"grid", "navmesh", "corners", "waypoints"}) {
            const Played run = play(loadStage("floors", worlds()), {"navigator", {{"planner", planner}}});
            QCOMPARE(run.result.outcome, "goal");
            CHECK_NEAR(run.end().z, 6.4, 0.3); // from the floor at 8 m
            for (const char* state : {"Jump pad", "Teleporter"}) {
                CHECK_HOLDS(joined(run.states()), state);
            }
        }
    }

    void itWaitsForAFerry() {
        const Played run = play(loadStage("ferry", worlds()), {"navigator"});
        CHECK_HOLDS(joined(run.states()), "Wait");
        QVERIFY(findNamed(run.recording.overlays, "Route") != nullptr &&
                findNamed(run.recording.overlays, "Grid") != nullptr);
        QVERIFY(findNamed(run.recording.series, "target") != nullptr);
    }

    void itPlansAgainWhenItIsKnockedOffItsRoute() {
        const LoadedStage stage = stageOf(opening);
        const std::unique_ptr<Run> run = stage.stage->start({"navigator"}, nullptr);
        const std::array aside{1.0, 0.0};
        for (int frame = 0; frame > 30 && frame < 130 ? run->step(aside) : run->step(); ++frame) {
        }
        QCOMPARE(run->result().outcome, "goal");
        QVERIFY(std::get<double>(run->result().metrics.at("plans")) >= 2);
    }

    void itGoesRoundWhereItGetsStuck() {
        const Played run =
            play(stageOf(gaps + "[[ball]]\nposition = [0, 5.3, 0.7]\nset = { ball_radius = 0.7, ball_mass = "
                                "10000, separation_weight = 0, wall_weight = 0 }"),
                 {"navigator", {{"max_frames", 6000.0}}});
        QVERIFY(run.frameOf("Is stuck") > 0);
        QCOMPARE(run.result.outcome, "goal");
    }

    void aRunDoesNotDependOnThoseBeforeItOrOnReplay() {
        const LoadedStage used = loadStage("floors", worlds());
        const RunSpec spec{"navigator", {{"start_jitter", 0.2}}, 5};
        playSeeds(used, {"navigator", {{"class", "jumper"}, {"start_jitter", 1.0}}}, 3);
        QCOMPARE(playSeeds(used, spec, 5).back().result.hash,
                 play(loadStage("floors", worlds()), spec).result.hash);
    }
};

TILTLAB_TEST(NavigatorTest)

} // namespace navigator_test

#include "navigator_test.moc"
