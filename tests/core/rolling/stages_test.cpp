// Stages without meshes: their moving parts, their warnings, and the ones that are built in.
#include "core/rolling/stage/part_kinds.h"
#include "core/rolling/world/recorder.h"
#include "core/rolling/world/rolling_world.h"
#include "core/study/replay.h"
#include "tests/support/checks.h"
#include "tests/support/folder.h"
#include "tests/support/runs.h"
#include "tests/support/samples.h"
#include "tests/support/suite.h"

#include <numbers>

namespace stages_test {

using namespace tiltlab;
using namespace tiltlab::rolling;
using namespace tiltlab::test;

namespace {

const std::string opening = "start = [0, 0, 0.4]\n[set]\nlinear_damping = 0\nangular_damping = "
                            "0\n[[goal]]\nposition = [0, 30, 0.4]\n";
const std::string ground = "[[body]]\nshape = 'box'\nsize = [20, 80, 1]\nposition = [0, 0, -0.5]\n";

Recording play(const std::string& parts, Settings settings = {}) {
    Recording recording;
    settings.try_emplace("max_frames", 300.0);
    simulate(*stageOf(opening + parts).stage, {"straight", settings}, &recording);
    return recording;
}

Point ballAt(const Recording& recording, int frame) {
    return recording.motions.front().at(frame).position;
}

int frameOf(const Recording& recording, const std::string& event) {
    const auto found = std::ranges::find(recording.events, event, &Event::text);
    return found == recording.events.end() ? -1 : found->frame;
}

struct Leg {
    Vec2 to;
    double notBefore = 0; ///< seconds
    double speed = 3;
};

/// Steers through the points as a careful player would, and returns the outcome.
std::string drive(const std::string& stage, const std::vector<Leg>& route) {
    const LoadedStage loaded = loadStage(stage, worlds());
    Recording recording;
    const std::unique_ptr<Run> run = loaded.stage->start({"straight"}, &recording);
    for (std::size_t leg = 0;;) {
        const Vec2 at = toVector(ballAt(recording, recording.lastFrame)).head<2>();
        const Vec2 velocity = 60 * (at - toVector(ballAt(recording, recording.lastFrame - 1)).head<2>());
        if (leg + 1 < route.size() && (route[leg].to - at).norm() < 0.8 &&
            recording.lastFrame >= 60 * route[leg + 1].notBefore) {
            ++leg;
        }
        const Vec2 offset = route[leg].to - at;
        const Vec2 stick =
            1.5 * (offset.normalized() * std::min(route[leg].speed, 2 * offset.norm()) - velocity);
        if (!run->step(std::array{stick.x(), stick.y()})) {
            return run->result().outcome;
        }
    }
}

} // namespace

class StagesTest : public QObject {
    Q_OBJECT

private slots:
    void primitivesHaveTheirSizes() {
        const auto surfaceOf = [](const std::string& shape) {
            const Mesh solid = stageOf(opening + "[[body]]\nsize = [2, 2, 1.5]\nshape = '" + shape + "'")
                                   .stage->geometry()
                                   .solid;
            return std::accumulate(solid.begin(), solid.end(), 0.0,
                                   [](double sum, const Triangle& triangle) { return sum + area(triangle); });
        };
        CHECK_NEAR(surfaceOf("box"), 2 * 4 + 4 * 3, 1e-5);
        CHECK_NEAR(surfaceOf("ramp"), 4 + 3 + 3 + 2 * 2.5, 1e-5);
        CHECK_NEAR(surfaceOf("cylinder"), 5 * std::numbers::pi, 0.03);
    }

    void aLiftCarriesTheBall() {
        const Recording recording =
            play(ground + "path = [{ seconds = 4 }, { offset = [0, 0, 6] }]\nloop = false", {{"tilt", 0.0}});
        for (const int frame : {60, 120, 200, 300}) {
            const double fraction = std::min(frame / 240.0, 1.0);
            CHECK_NEAR(ballAt(recording, frame).z, 0.4 + 6 * fraction * fraction * (3 - 2 * fraction), 0.01);
            CHECK_NEAR(recording.motions.at(1).at(frame).position.z, ballAt(recording, frame).z - 0.9, 0.01);
        }
    }

    void aSlidingFloorGivesARollingBallTwoSeventhsOfItsSpeed() {
        const Recording recording = play(
            ground + "path = [{ seconds = 5 }, { offset = [7, 0, 0] }]\nsmooth = false", {{"tilt", 0.0}});
        CHECK_NEAR(ballAt(recording, 180).x - ballAt(recording, 120).x, 1.4 * 2 / 7, 0.01);
    }

    void onATurntableTheBallCirclesAtTwoSeventhsOfItsRate() {
        const Recording recording = play(
            "[[body]]\nshape = 'cylinder'\nsize = [30, 30, 1]\nposition = [-2, 0, -0.5]\nspin = [0, 0, 63]",
            {{"tilt", 0.0}, {"max_frames", 400.0}});
        const auto heading = [&](int frame) {
            return std::atan2(ballAt(recording, frame + 5).y - ballAt(recording, frame).y,
                              ballAt(recording, frame + 5).x - ballAt(recording, frame).x);
        };
        CHECK_NEAR((heading(300) - heading(120)) * 180 / std::numbers::pi, 3 * 63.0 * 2 / 7, 2);
    }

    void theBallRollsFromOneBodyToTheNextAsOverOne() {
        std::string tiles;
        for (int tile = 0; tile < 30; ++tile) {
            tiles += fmt::format("[[body]]\nshape = 'box'\nsize = [20, 1, 1]\nposition = [0, {}, -0.5]\n{}\n",
                                 tile, tile % 2 == 0 ? "" : "path = [{}]");
        }
        CHECK_NEAR(distance(ballAt(play(tiles), 220), ballAt(play(ground), 220)), 0, 0.001);
    }

    void eachBodyHasItsOwnFriction() {
        // Sliding takes all of the pull, and rolling five sevenths.
        CHECK_NEAR(ballAt(play(ground), 120).y / ballAt(play(ground + "friction = 0"), 120).y, 5.0 / 7, 0.01);
    }

    void aFastBallPassesThroughNoThinRailThatMoves() {
        const Recording recording =
            play(ground + "[[jump_pad]]\nposition = [0, 0, 0.4]\nvelocity = [0, 100, 0]\n"
                          "[[body]]\nshape = 'box'\nsize = [20, 0.01, 9]\nposition = [0, 20, 0]\npath = [{}, "
                          "{ offset = [1, 0, 0] }]",
                 {{"max_frames", 40.0}});
        const auto furthest = std::ranges::max(recording.motions[0].poses, {},
                                               [](const Pose& pose) { return pose.position.y; });
        CHECK_NEAR(furthest.position.y, 19.5, 0.45);
    }

    void probesFeelABodyWhereItIsInThatFrame() {
        // The probe ahead is at y = 3.5, and a slab 2 m long passes over that from 1 s to 2 s.
        Recording recording;
        simulate(*stageOf(opening + "[[body]]\nshape = 'box'\nsize = [2, 2, 1]\nposition = [0, 0, "
                                    "-0.5]\n[[body]]\nshape = 'box'\nsize = [2, 1, 1]\n"
                                    "position = [-3, 3.5, -0.5]\nsmooth = false\npath = [{ seconds = 3 }, { "
                                    "offset = [6, 0, 0] }]")
                      .stage,
                 {"blend",
                  {{"tilt", 0.0},
                   {"w1", 1.0},
                   {"w2", 0.0},
                   {"w3", 0.0},
                   {"probe_count", 1.0},
                   {"max_frames", 170.0}}},
                 &recording);
        for (const OverlayItem& probe : findNamed(recording.overlays, "Probes of H2")->items) {
            if (probe.firstFrame != 60 && probe.firstFrame != 120) {
                QCOMPARE(probe.figure == Primitive::Dot, probe.firstFrame > 60 && probe.firstFrame < 120);
            }
        }
    }

    void aRecordingTakesOnlySoManyPosesOfMovingBodies() {
        const auto mesh = std::make_shared<Mesh>();
        const Body body{.visible = mesh, .solid = mesh, .slide = 0};
        const StageLayout layout{.bodies = std::vector(100, body), .keyframes = {PathKeyframe()}};
        Recording recording;
        const MotionIndex motions(layout, 1, recording);
        for (const int frame : {0, 199'999, 200'000}) {
            recording.lastFrame = frame;
            motions.recordMovers(StageState(layout), recording);
        }
        QCOMPARE(recording.motions.back().poses.size(), 2U);
    }

    void aSwitchStartsItsBodyAndSpringsBack() {
        const Recording recording =
            play(ground + "[[switch]]\nposition = [0, 5, 0.4]\nbody = 'gate'\nseconds = 1\n[[body]]\nname = "
                          "'gate'\nshape = 'box'\nsize = [1, 1, 1]\n"
                          "position = [5, 5, 0]\nmoving = false\nsmooth = false\npath = [{ seconds = 4 }, { "
                          "offset = [0, 0, 4] }]");
        const int pressed = frameOf(recording, "Turns a switch on");
        CHECK_NEAR(ballAt(recording, pressed).y, 4.05, 0.06);
        QCOMPARE(recording.motions.at(1).at(pressed).position.z, 0);
        CHECK_NEAR(recording.motions.at(1).poses.back().position.z, 1, 0.02);
    }

    void aTeleporterKeepsSpeedAndOffsetAndDoesNotSendBack() {
        const Recording plain = play(ground);
        const Recording recording =
            play(ground + "[[teleporter]]\nposition = [0, 5, 0.4]\nexit = [3, 9, "
                          "0.4]\n[[teleporter]]\nposition = [3, 9, 0.4]\nexit = [0, 5, 0.4]");
        CHECK_NEAR(distance(ballAt(recording, 180), {3, ballAt(plain, 180).y + 4, 0.4F}), 0, 0.01);
    }

    void aJumpPadThrowsTheBallToItsHeight() {
        const Recording recording =
            play(ground + "[[jump_pad]]\nposition = [0, 0, 0.4]\nvelocity = [0, 3, 9.81]", {{"tilt", 0.0}});
        CHECK_NEAR(ballAt(recording, 61).z, 0.4 + 9.81 / 2, 0.1);
    }

    void theGoalStaysShutWithoutTheRequiredCoins() {
        const std::string coins =
            ground + "[[coin]]\nposition = [0, 5, 0.4]\n[[coin]]\nposition = [4, 5, 0.4]\nvalue = 5\n";
        QVERIFY(frameOf(play(coins), "Reaches the goal") > 0);
        const Recording shut = play(coins, {{"require_coins", true}});
        QCOMPARE(frameOf(shut, "Reaches the goal"), -1);
        QCOMPARE(shut.scene.at(shut.scene.size() - 2).lastFrame + 1, frameOf(shut, "Collects a coin"));
        QCOMPARE(simulate(*stageOf("required_coins = 1\n" + opening + coins).stage,
                          {"straight", {{"require_coins", true}}})
                     .outcome,
                 "goal");
    }

    void doubtfulStagesGetAWarning() {
        const auto warningsOf = [](const std::string& parts) {
            return joined(stageOf(opening + parts).stage->warnings());
        };
        QCOMPARE(warningsOf(ground), "");
        CHECK_HOLDS(warningsOf(ground + "[[body]]\nshape = 'box'\nsize = [5, 5, 5]"),
                    "s.toml:1: the start is inside a solid");
        CHECK_HOLDS(warningsOf(ground + "[[goal]]\nposition = [0, 9, 6]"),
                    "the goal at (0, 9, 6) is in the air");
        CHECK_HOLDS(warningsOf(ground + "scale = 100"), "was a scale of 0.01 meant?");
        CHECK_HOLDS(warningsOf(ground + "scale = 0.01"), "was a scale of 100 meant?");
        CHECK_HOLDS(
            refusalOf([] { stageOf(opening + ground + "[[switch]]\nposition = [0, 0, 0]\nbody = 'gate'"); }),
            "s.toml:12: unknown moving body 'gate'");
    }

    void tooManyPartsAreRefusedByTheirKind() {
        const auto repeated = [](const char* text, int times) {
            return QByteArray(text).repeated(times).toStdString();
        };
        CHECK_HOLDS(
            refusalOf([&] { stageOf(opening + ground + "path = [" + repeated("{},", 10'001) + "]"); }),
            "limit of 10,000 stops of paths");
        const std::string goals = repeated("<Group> goal {}", 1000);
        CHECK_HOLDS(
            refusalOf([&] {
                stageOf(
                    "start = [0, 0, 1]\n" + repeated("[[body]]\nmesh = 'm.egg'\n", 11),
                    {{"m.egg",
                      goals + "<VertexPool> p { <Vertex> { 0 0 0 } <Vertex> { 1 0 0 } <Vertex> { 0 1 0 } }"
                              "<Polygon> { <VertexRef> { 1 2 3 <Ref> { p } } }"}});
            }),
            "s.toml: the stage has more than the limit of 10,000 goals");
    }

    void theEditorsExampleOfEachKindIsRead() {
        const std::map<std::string, std::string> needed{
            {"switch", "body = 'gate'"}, {"teleporter", "exit = [0, 0, 0]"}, {"waypoint", "name = 'w'"}};
        for (const PartKind& kind : partKinds()) {
            for (const PartKind::Example& example : kind.examples) {
                const std::string text =
                    fmt::format("[[{}]]\nposition = [1, 2, 3]\n{}\n{}", kind.name, example.keys,
                                needed.contains(kind.name) ? needed.at(kind.name) : "");
                QVERIFY((readStageSpec(TomlNode::parse(text, "s.toml"), {}).parts.at(0).position ==
                         Triple{1, 2, 3}));
            }
        }
    }

    void aLevelIsTheBaseOfAStage() {
        const std::string level = "/usr/share/games/neverball/map-easy/easy.sol";
        const FileMap files{{"easy.sol", bytesOf(level)}};
        const LoadedStage alone = loadStage(level, worlds());
        QCOMPARE(simulate(*stageOf("base = 'easy.sol'", files).stage, {"straight"}).hash,
                 simulate(*alone.stage, {"straight"}).hash);

        const Geometry added =
            stageOf("base = 'easy.sol'\n[[goal]]\nposition = [1, 2, 3]\n" + ground, files).stage->geometry();
        QCOMPARE(added.solid.size(), alone.stage->geometry().solid.size() + 12);
        QVERIFY((added.goals.size() == 1 && added.goals[0].position == Point{1, 2, 3}));
        CHECK_HOLDS(refusalOf([] { stageOf("base = 'easy.obj'"); }),
                    "s.toml: base must be a Neverball level");
    }

    void theBuiltInStagesCanBeFinishedButNotByHeadingForTheGoal() {
        std::vector<Leg> spiral;
        for (int step = 0; step <= 20; ++step) {
            spiral.push_back(
                {8 * Vec2(std::cos(step * std::numbers::pi / 8), std::sin(step * std::numbers::pi / 8))});
        }
        spiral.push_back({{-14, 8}});
        const std::map<std::string, std::vector<Leg>> routes{
            {"bridge", {{{3, 2}}, {{3, 4.5}}, {{3, 23}}, {{0, 26}}}},
            {"trap", {{{8, 4}}, {{8, 19}}, {{0, 24}}}},
            {"ice", {{{0, 21}}, {{18, 21}}}},
            {"maze",
             {{{18, 2}},
              {{18, 10}},
              {{6, 10}},
              {{6, 14}},
              {{10, 14}},
              {{10, 18}},
              {{14, 18}},
              {{14, 14}},
              {{18, 14}},
              {{18, 18}}}},
            {"ferry", {{{0, 3}}, {{0, 6.5}, 5}, {{0, 12}, 10.5}, {{0, 17.5}}, {{0, 24}, 15}}},
            {"turning-bridge", {{{0, 3}}, {{0, 11}, 3.6, 4}, {{0, 22}, 11.3, 4}}},
            {"jump", {{{0, 28}, 0, 20}, {{0, 40}}}},
            {"spiral", spiral}};
        Names faults;
        for (const auto& [stage, route] : routes) {
            const LoadedStage loaded = loadStage(stage, worlds());
            const RunSpec direct{"blend", {{"w1", 1.0}, {"w2", 0.0}, {"w3", 0.0}}};
            const std::string story =
                joined(loaded.stage->warnings()) + drive(stage, route) +
                (stage != "jump" && simulate(*loaded.stage, direct).outcome == "goal" ? ", too easily" : "");
            if (story != "goal") {
                faults.push_back(fmt::format("{}: {}", stage, story));
            }
        }
        QCOMPARE(joined(faults), "");
    }

    void runsAmongMovingPartsAreTheSameOnAnyThreads() {
        const Folder folder;
        const std::string experiment = "stages = ['ferry', 'turning-bridge']\n[[agent]]\nkind = "
                                       "'blend'\nsimplex = { of = ['w1', 'w2', 'w3'], step = 0.25 }";
        const StudyReader one(sweepInto(folder / "one.tiltlab", experiment, 1));
        const StudyReader four(sweepInto(folder / "four.tiltlab", experiment, 4));
        for (std::int64_t run = 1; run <= 30; ++run) {
            QCOMPARE(one.row(run).at("hash"), four.row(run).at("hash"));
            QCOMPARE(Replayer(worlds()).replay(one, run).mismatch, "");
        }
    }
};

TILTLAB_TEST(StagesTest)

} // namespace stages_test

#include "stages_test.moc"
