// Neverball's own rules, against formulas and against the game's own replays.
#include "core/api/api.h"
#include "core/base/random.h"
#include "core/rolling/formats/nbr_file.h"
#include "core/rolling/geometry/swept_sphere.h"
#include "core/rolling/stage/neverball.h"
#include "core/rolling/world/rolling_world.h"
#include "tests/support/checks.h"
#include "tests/support/folder.h"
#include "tests/support/levels.h"
#include "tests/support/runs.h"
#include "tests/support/samples.h"
#include "tests/support/suite.h"

#include <cstring>
#include <numbers>

namespace neverball_rules_test {

using namespace tiltlab;
using namespace tiltlab::rolling;
using namespace tiltlab::test;

namespace {

const std::string game = "/usr/share/games/neverball/";
const double sine = std::sin(std::numbers::pi / 9);

LoadedStage floorWith(const std::string& parts, double height = 0.4) {
    return stageOf(fmt::format(
        "start = [0, 0, {}]\ngoal = [{{ position = [90, 90, 0] }}]\nset.rules = 'neverball'\n{}\n{}", height,
        parts, boxAt({0, 0, -0.5}, {200, 200, 1})));
}

Played hold(const Stage& stage, const ActionValues& action, int frames, const Settings& settings = {}) {
    Played played;
    const std::unique_ptr<Run> run = stage.start({.settings = settings}, &played.recording);
    for (int frame = 0; frame < frames && run->step(action); ++frame) {
    }
    played.result = run->result();
    return played;
}

/// The ball's place after each update, as the game stored it.
std::vector<Point> placesIn(const std::string& replay) {
    std::size_t at = 24;
    for (int text = 0; text < 4; ++text) {
        at = replay.find('\0', at) + 1;
    }
    std::vector<Point> places;
    std::array<float, 3> place{};
    std::uint16_t size = 0;
    for (at += 24; at + 3 <= replay.size(); at += 3 + size) {
        std::memcpy(&size, &replay[at + 1], sizeof(size));
        if (replay[at] == 22) {
            std::memcpy(place.data(), &replay[at + 3], sizeof(place));
        } else if (replay[at] == 1) {
            places.push_back({place[0], -place[2], place[1]});
        }
    }
    return places;
}

/// The outcome, and the last frame up to which the ball is within a millimetre of the replay's.
std::string agreementOf(const std::string& level, const std::string& replay) {
    Recording recording;
    const SingleRun single({.stage = game + level, .agent = "recorded", .file = game + replay});
    const std::unique_ptr<Run> run = single.start(&recording);
    while (run->step()) {
    }
    const std::vector<Point> places = placesIn(bytesOf(game + replay));
    int frame = 0;
    while (frame < recording.lastFrame &&
           distance(recording.motions[0].at(frame + 1).position, places.at(frame + 1)) < 0.001) {
        ++frame;
    }
    return fmt::format("{} {}", run->result().outcome, frame);
}

} // namespace

class NeverballRulesTest : public QObject {
    Q_OBJECT

private slots:
    void theGamesOwnReplaysAreFollowed() {
        QCOMPARE(agreementOf("map-easy/easy.sol", "gui/demo2.nbr"), "goal 315");
        QVERIFY(std::stoi(agreementOf("map-medium/locks.sol", "gui/demo1.nbr").substr(16)) >= 900);
    }

    void aDamagedReplayIsRefusedAndACutOneEndsEarly() {
        const std::string whole = bytesOf(game + "gui/demo2.nbr");
        for (std::size_t size = 0; size < whole.size(); size += 1 + size / 8) {
            try {
                QVERIFY(parseNbr(whole.substr(0, size)).steps.size() < parseNbr(whole).steps.size());
            } catch (const InputError& error) {
                QVERIFY(contains({"this is not a Neverball replay", "it is cut short", "it has no step"},
                                 error.cause()));
            }
        }
        CHECK_HOLDS(refusalOf([&] {
                        world().loadAgentFile("recorded", "x.nbr", std::string(whole).replace(4, 1, "\x08"));
                    }),
                    "x.nbr: it is a replay of format 8");
    }

    void eachAxisLeansByTwentyDegrees() {
        const LoadedStage loaded = floorWith("");
        const auto pull = [&](const ActionValues& stick) { // from the distances of three seconds
            const Played played = hold(*loaded.stage, stick, 270);
            return Vec3(toVector(played.at(270)) - 2 * toVector(played.at(180)) + toVector(played.at(90)));
        };
        CHECK_NEAR(pull({0, 1}).y(), 9.8 * sine, 1e-3);
        CHECK_NEAR(pull({5, 0}).x(), 9.8 * sine, 1e-3);
        CHECK_NEAR(pull({1, 1}).head<2>().norm() / 9.8, 0.469, 1e-3);
        CHECK_NEAR(pull({0, 1, 0, 90}).x(), -9.8 * sine, 1e-3);
    }

    void aBounceGivesBackSevenTenthsOfTheSpeed() {
        const Played played = hold(*floorWith("", 10.4).stage, {0, 0}, 260);
        float highest = 0;
        for (int frame = 140; frame <= 260; ++frame) {
            highest = std::max(highest, played.at(frame).z);
        }
        CHECK_NEAR(highest - 0.4, 0.49 * 10, 0.1);
    }

    void aFloorThatSlidesDoesNotCarryTheBallAndOneThatRisesDoes() {
        const auto endOn = [](const std::string& offset) {
            return hold(
                       *floorWith(boxAt({0, 0, 0.75}, {20, 20, 0.5},
                                        "path = [{ seconds = 4 }, { offset = " + offset + ", seconds = 4 }]"),
                                  1.4)
                            .stage,
                       {0, 0}, 180)
                .end();
        };
        CHECK_NEAR(endOn("[6, 0, 0]").x, 0, 1e-4);
        CHECK_NEAR(endOn("[0, 0, 6]").z, 1.4 + 3, 0.01);
    }

    void noSpeedTakesTheBallThroughAThinWall() {
        const LoadedStage loaded =
            floorWith("jump_pad = [{ position = [0, 0, 0.4], velocity = [0, 90, 0] }]\n" +
                      boxAt({0, 10, 2}, {50, 0.01, 4}));
        const Played played = hold(*loaded.stage, {0, 0}, 20);
        CHECK_NEAR(played.at(20).y - played.at(19).y, -0.7, 1e-4);
    }

    void aSweptSphereMeetsWhatSmallStepsMeet() {
        RandomStream random(1, "sweeps");
        const auto point = [&] {
            return Vec3{random.uniform(-1, 1), random.uniform(-1, 1), random.uniform(-1, 1)};
        };
        int hits = 0;
        for (int trial = 0; trial < 150; ++trial) {
            const Facet facet({toPoint(point()), toPoint(point()), toPoint(point())});
            const SweptSphere sphere{2.5 * point().normalized(), Vec3::Zero(), 0.4};
            const Vec3 velocity = 2 * (point() - sphere.centre);
            double first = HUGE_VAL; // at which any of many points of the triangle is within the radius
            for (int u = 0; u <= 60; ++u) {
                for (int v = 0; u + v <= 60; ++v) {
                    const Vec3 on =
                        (u * facet.corners[0] + v * facet.corners[1] + (60 - u - v) * facet.corners[2]) / 60;
                    const double nearest = (on - sphere.centre).dot(velocity) / velocity.squaredNorm();
                    const double left = 0.16 - (sphere.centre + nearest * velocity - on).squaredNorm();
                    first = left > 0 ? std::min(first, nearest - std::sqrt(left) / velocity.norm()) : first;
                }
            }
            const std::optional<Impact> impact =
                SweptSphere{sphere.centre, velocity, sphere.radius}.impactWith(facet, 2);
            QCOMPARE(impact.has_value(), first < HUGE_VAL);
            if (impact) {
                CHECK_NEAR(impact->seconds, first, 0.003);
                ++hits;
            }
        }
        QVERIFY(hits > 40);
    }

    void aTeleporterHoldsAllButTheClockForASecond() {
        const LoadedStage loaded = floorWith(
            "teleporter = [{ position = [0, 5, 0.4], exit = [30, 0, 0.4] }]\n" +
            boxAt({-20, 0, 5}, {1, 1, 1},
                  "smooth = false\npath = [{ seconds = 10 }, { offset = [10, 0, 0], seconds = 10 }]"));
        const Played played = hold(*loaded.stage, {0, 1}, 300);
        const int entry = played.frameOf("Is teleported");
        QVERIFY(played.at(entry + 44) == played.at(entry) && played.at(entry + 45).x == 30);
        QVERIFY(played.at(entry + 90) == played.at(entry + 45) &&
                played.at(entry + 91).y > played.at(entry + 90).y);
        CHECK_NEAR(played.recording.motions.at(1).at(300).position.x, -20 + (300 - 90) / 90.0, 1e-4);
    }

    void itemsResizeTheBallAStageAtATime() {
        StageLayout layout = readLevel(madeUpLevel(8), "level.sol");
        layout.sizeItems = {{{0, 0.5F, 0.25F}, 1}, {{0, 0.6F, 0.25F}, 1}, {{0, 3, 0.25F}, -1}};
        const std::shared_ptr<const Stage> stage = makeStage(layout);
        const Played played = hold(*stage, {0, 0.3}, 400, {{"rules", "neverball"}});
        const Motion& ball = played.recording.motions[0];
        const int grows = played.frameOf("Grows");
        CHECK_NEAR(ball.sizeAt(grows + 18), 1.2, 1e-6);
        CHECK_NEAR(ball.sizeAt(grows + 60), 1.5, 1e-6);
        CHECK_NEAR(played.at(grows + 60).z, 1.5 * 0.25, 0.002);
        CHECK_NEAR(ball.sizeAt(played.frameOf("Shrinks") + 45), 1, 1e-6);
        QCOMPARE(hold(*stage, {0, 0.3}, 400).frameOf("Grows"), -1);
    }

    void defaultsFollowTheRulesAndTheStep() {
        const Plan plan = planOf(
            "stages = ['" + game +
            "map-easy/easy.sol']\n[[agent]]\nkind = 'straight'\nsweep.rules = ['tiltlab', 'neverball']\n"
            "[[agent]]\nkind = 'blend'\nset = { rules = 'neverball', tilt = 0.5, step_seconds = 0.01 }");
        Names runs;
        for (std::int64_t run = 1; run <= 3; ++run) {
            const Settings row = plan.row(plan.run(run), {});
            runs.push_back(fmt::format("{:.3f} {} {}", std::get<double>(row.at("tilt")),
                                       toText(row.at("max_frames")), toText(row.at("require_coins"))));
        }
        QCOMPARE(joined(runs), "0.500 5400 false, 0.342 8100 true, 0.500 9000 true"); // the level has 90 s
        const Played slow = play(loadStage(game + "map-easy/easy.sol", worlds()),
                                 {"straight", {{"tilt", 0.0}, {"step_seconds", 0.05}}});
        CHECK_NEAR(slow.number("seconds"), 90.05, 1e-9);
    }

    void aStageWithOtherBallsIsRefused() {
        CHECK_HOLDS(
            refusalOf([&] { play(loadStage("crowd", worlds()), {"straight", {{"rules", "neverball"}}}); }),
            "Neverball's rules are for one ball");
    }

    void theNavigatorKnowsHowThatBallAnswers() {
        for (const char* stage : {"diamond", "slopes", "bridge", "maze", "spiral"}) {
            QCOMPARE(play(loadStage(stage, worlds()), {"navigator", {{"rules", "neverball"}}}).result.outcome,
                     "goal");
        }
    }
};

TILTLAB_TEST(NeverballRulesTest)

} // namespace neverball_rules_test

#include "neverball_rules_test.moc"
