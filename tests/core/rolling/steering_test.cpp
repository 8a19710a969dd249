// Each steering behaviour and each of the adaptive agent's heuristics, by what it is for.
#include "core/rolling/navigation/steering.h"
#include "core/rolling/world/agent_kinds.h"
#include "tests/support/checks.h"
#include "tests/support/runs.h"
#include "tests/support/samples.h"
#include "tests/support/suite.h"

#include <set>

namespace steering_test {

using namespace tiltlab;
using namespace tiltlab::rolling;
using namespace tiltlab::test;

namespace {

const std::string start = "start = [0, 0, 0.4]\n";
const std::string plain = boxAt({0, 0, -0.5}, {400, 400, 1});
/// It hangs out of reach, so that the run goes on.
const std::string mark = "[[goal]]\nposition = [0, 12, 3]\n";

/// A steering agent with only these weights.
RunSpec only(Settings settings, double frames = 900) {
    settings.insert({{"seek_weight", 0.0},
                     {"edge_weight", 0.0},
                     {"wall_weight", 0.0},
                     {"separation_weight", 0.0},
                     {"max_frames", frames}});
    return {"steering", settings, 1};
}

/// An adaptive agent with only these weights, in every state.
RunSpec adaptive(const std::map<std::string, double>& weights) {
    RunSpec spec{"adaptive", {}, 1};
    for (const Parameter& parameter : agentKind("adaptive").info.parameters) {
        if (const std::size_t dot = parameter.name.find('.'); dot != std::string::npos) {
            const auto found = weights.find(parameter.name.substr(dot + 1));
            spec.settings[parameter.name] = found == weights.end() ? 0 : found->second;
        }
    }
    return spec;
}

double furthestAlongY(const Played& run) {
    return std::ranges::max(run.recording.motions[0].poses, {},
                            [](const Pose& pose) { return pose.position.y; })
        .position.y;
}

double closestTo(const Played& run, const std::string& other) {
    float closest = 1e9;
    for (int frame = 0; frame <= run.recording.lastFrame; ++frame) {
        closest = std::min(closest, distance(run.at(frame), run.at(frame, other)));
    }
    return closest;
}

std::size_t squaresVisited(const Played& run) {
    std::set<std::pair<long, long>> squares;
    for (const Pose& pose : run.recording.motions[0].poses) {
        squares.emplace(std::lround(pose.position.x / 2), std::lround(pose.position.y / 2));
    }
    return squares.size();
}

} // namespace

class SteeringTest : public QObject {
    Q_OBJECT

private slots:
    void seekAndFleeGiveTheTextsExample() {
        QVERIFY(seek({{-1, -1}}, {3, 2}, 2).isApprox(Vec2(1.6, 1.2)));
        QVERIFY(flee({{-1, -1}, {1, 0}}, {3, 2}, 2).isApprox(Vec2(-2.6, -1.2)));
    }

    void aSlowPursuerDoesNotTurnItsBackOnWhatComesHeadOn() {
        QVERIFY(pursue({}, {{0, 10}, {0, -9}}, 1).y() > 0);
    }

    void seekOvershootsAndArriveComesToRest() {
        const LoadedStage stage = stageOf(start + mark + plain);
        QVERIFY(furthestAlongY(play(stage, only({{"seek_weight", 1.0}}))) > 13);
        const Played arriving = play(stage, only({{"arrive_weight", 1.0}}));
        CHECK_NEAR(furthestAlongY(arriving), 12, 0.1);
        CHECK_NEAR(arriving.end().y, 12, 0.01);
    }

    void fleeRunsUntilTheThreatIsFar() {
        const Played run =
            play(stageOf(start + mark + plain),
                 only({{"flee_weight", 1.0}, {"threat", "goal"}, {"panic_radius", 20.0}}, 3000));
        QVERIFY(run.end().y < -8);
        CHECK_NEAR(distance(run.at(2940), run.end()), 0, 0.1);
    }

    void pursueCatchesACrossingBallSoonerThanSeek() {
        const LoadedStage stage =
            stageOf(start + plain +
                    "[[goal]]\nposition = [150, 12, 0.4]\n[[ball]]\nposition = [-10, 12, 0.4]\ngoal = "
                    "true\nset.speed = 2.3\nset.separation_weight = 0");
        const Played pursuing = play(stage, only({{"pursue_weight", 1.0}}, 1800));
        QCOMPARE(pursuing.result.outcome, "goal");
        QVERIFY(pursuing.number("frames") <
                0.9 * play(stage, only({{"seek_weight", 1.0}}, 1800)).number("frames"));
    }

    void evadeLeavesThePathOfWhatComesAndNotOnlyItsPlace() {
        const LoadedStage stage = stageOf(start + plain +
                                          "[[goal]]\nposition = [150, 1.5, 0.4]\n[[ball]]\nposition = [-20, "
                                          "1.5, 0.4]\nset.speed = 6\nset.separation_weight = 0");
        const auto roomLeft = [&](const char* weight) {
            return closestTo(play(stage, only({{weight, 1.0}, {"threat", "other"}}, 500)), "other");
        };
        QVERIFY(roomLeft("evade_weight") > roomLeft("flee_weight") + 0.3);
    }

    void wanderRoamsSmoothlyAndBySeed() {
        const LoadedStage stage = stageOf(start + mark + plain);
        RunSpec spec = only({{"wander_weight", 1.0}}, 3000);
        const Played first = play(stage, spec);
        QVERIFY(first.number("path_length") >
                100); // it keeps going, as a new direction in each frame would not
        QVERIFY(distance(first.end(), {}) < 0.9 * first.number("path_length"));
        spec.seed = 2;
        QVERIFY(distance(play(stage, spec).end(), first.end()) > 5);
    }

    void pathFollowingGetsThroughAMaze() {
        const LoadedStage maze = loadStage("maze", worlds());
        QCOMPARE(play(maze, only({{"path_weight", 1.0}}, 1800)).result.outcome, "goal");
        QCOMPARE(play(maze, only({{"seek_weight", 1.0}}, 1800)).result.outcome, "timeout");
    }

    void whiskersKeepTheBallOffAWall() {
        const LoadedStage stage = stageOf(start + mark + plain + boxAt({0, 8.5, 1}, {40, 1, 2}));
        CHECK_NEAR(furthestAlongY(play(stage, only({{"seek_weight", 1.0}}))), 7.6, 0.05);
        QVERIFY(furthestAlongY(play(stage, only({{"seek_weight", 1.0}, {"wall_weight", 2.0}}))) < 7.4);
    }

    void theCornerTrapIsEscaped() {
        const LoadedStage stage = stageOf(start + "[[goal]]\nposition = [0, 14, 0.4]\n" + plain +
                                          boxAt({-1.4, 6.6, 1}, {4.2, 0.2, 2}, "rotation = [0, 0, 45]") +
                                          boxAt({1.4, 6.6, 1}, {4.2, 0.2, 2}, "rotation = [0, 0, -45]"));
        RunSpec spec = only({{"seek_weight", 1.0}, {"wall_weight", 1.0}, {"start_jitter", 0.2}}, 3000);
        QVERIFY(successesOf(playSeeds(stage, spec, 10)) >= 8);
        spec.settings["corner_escape"] = false;
        QCOMPARE(successesOf(playSeeds(stage, spec, 10)), 0);
    }

    void edgeAvoidanceKeepsAWandererOnATable() {
        const LoadedStage table = stageOf(start + mark + boxAt({0, 0, -0.5}, {12, 12, 1}));
        QCOMPARE(successesOf(playSeeds(table, only({{"wander_weight", 1.0}}, 3000), 10), "fall_out"), 10);
        QCOMPARE(successesOf(playSeeds(table, only({{"wander_weight", 1.0}, {"edge_weight", 2.0}}, 3000), 10),
                             "fall_out"),
                 0);
    }

    void priorityLetsAFaintUrgeOverruleAStrongOne() {
        const LoadedStage table = stageOf(start + mark + boxAt({0, 0, -0.5}, {12, 12, 1}));
        RunSpec spec = only({{"seek_weight", 50.0}, {"edge_weight", 1.0}});
        QCOMPARE(play(table, spec).result.outcome, "fall_out");
        spec.settings["combine"] = "priority";
        QCOMPARE(play(table, spec).result.outcome, "timeout");
    }

    void separationKeepsBallsThatSeekOnePlaceApart() {
        const auto closestWith = [](const std::string& values) {
            const std::string ball = "[[ball]]\nset = { speed = 1.5, " + values + " }\n";
            const Played run =
                play(stageOf(start + mark + plain + ball + "position = [-6, 12, 0.4]\nname = 'a'\n" + ball +
                             "position = [6, 12, 0.4]\nname = 'b'"),
                     only({}));
            return distance(run.at(900, "a"), run.at(900, "b"));
        };
        CHECK_NEAR(closestWith("separation_weight = 0"), 0.8, 0.05);
        // At rest the push equals the pull: 3 (1 - d / 2.5) = 1, and 4 (0.8 / d)² = 1.
        CHECK_NEAR(closestWith("separation_weight = 3"), 2.5 * 2 / 3, 0.05);
        CHECK_NEAR(closestWith("separation_weight = 4, separation_falloff = 'inverse_square'"), 1.6, 0.05);
    }

    void cellsFindTheSameNeighboursAsLookingAtAll() {
        RandomStream random(1, "crowd");
        std::vector<Neighbour> balls(500);
        for (std::size_t number = 0; Neighbour & ball : balls) {
            ball.ball = number++;
            std::ranges::generate(ball.position, [&] { return random.uniform(-15, 15); });
        }
        Crowd crowd(2);
        crowd.gather(balls);
        for (const Neighbour& ball : balls) {
            const double radius = random.uniform(0, 9);
            const auto isNear = [&](const Neighbour& other) {
                return (other.position - ball.position).norm() <= radius;
            };
            QCOMPARE(std::ssize(crowd.near(ball.position, radius, ball.ball)),
                     std::ranges::count_if(balls, isNear) - 1);
        }
    }

    void slopeHoldsTheBallOnAnIncline() {
        const LoadedStage ramp =
            stageOf(start + mark + boxAt({0, 0, -0.05}, {40, 40, 0.1}, "rotation = [10, 0, 0]"));
        QCOMPARE(play(ramp, adaptive({})).result.outcome, "fall_out");
        QVERIFY(distance(play(ramp, adaptive({{"slope", 1}})).end(), {0, 0, 0.4}) < 1.5);
    }

    void brakeStopsTheBallBeforeAnEdge() {
        const LoadedStage table = stageOf(start + mark + boxAt({0, 0, -0.5}, {12, 20, 1}));
        QCOMPARE(play(table, adaptive({{"w1", 0.2}})).result.outcome, "fall_out");
        const Played braking = play(table, adaptive({{"w1", 0.2}, {"brake", 1}}));
        QVERIFY(braking.at(600).y > 8 && braking.at(600).z > 0.3);
        QVERIFY(contains(braking.states(), "Cruise") && contains(braking.states(), "Near an edge"));
    }

    void unstickGetsRoundAWallThatTheGoalPullsInto() {
        const LoadedStage stage =
            stageOf(start + "[[goal]]\nposition = [0, 12, 0.4]\n" + plain + boxAt({0, 5, 1}, {4, 1, 2}));
        QCOMPARE(play(stage, adaptive({{"w1", 0.3}})).result.outcome, "timeout");
        QVERIFY(contains(play(stage, adaptive({{"w1", 0.3}})).states(), "Stuck"));
        QVERIFY(successesOf(playSeeds(stage, adaptive({{"w1", 0.2}, {"unstick", 0.5}}), 10)) >= 5);
    }

    void exploreLeavesPlacesAlreadyVisited() {
        const LoadedStage stage = stageOf(start + mark + plain);
        QVERIFY(squaresVisited(play(stage, adaptive({{"w1", 0.05}, {"explore", 1}}))) >
                2 * squaresVisited(play(stage, adaptive({{"w1", 0.05}}))));
    }

    void adaptiveCompletesDiamondMoreOftenThanNot() {
        QVERIFY(successesOf(playSeeds(loadStage("diamond", worlds()), {"adaptive", {{"start_jitter", 0.2}}},
                                      100)) >= 50);
    }
};

TILTLAB_TEST(SteeringTest)

} // namespace steering_test

#include "steering_test.moc"
