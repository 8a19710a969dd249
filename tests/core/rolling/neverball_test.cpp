// Debian's Neverball levels, and made-up ones in each version.
#include "core/rolling/formats/sol_file.h"
#include "core/rolling/stage/implied_defaults.h"
#include "core/rolling/stage/neverball.h"
#include "core/rolling/stage/stage_checks.h"
#include "core/rolling/world/rolling_world.h"
#include "tests/support/checks.h"
#include "tests/support/folder.h"
#include "tests/support/levels.h"
#include "tests/support/samples.h"
#include "tests/support/suite.h"

namespace neverball_test {

using namespace tiltlab;
using namespace tiltlab::rolling;
using namespace tiltlab::test;

namespace {

/// Whether the ball starts at rest on a level face of a still body, with nothing in its way.
bool startsOnStillFloor(const StageLayout& layout) {
    const Mesh still = layout.triangles(&Body::solid, false);
    const double radius = std::get<double>(layout.defaults.at("ball_radius"));
    const auto dropAt = [&](double x, double y) {
        return firstHit(still, toVector(layout.start) + Vec3(x, y, 0), -Vec3::UnitZ()).value_or(99);
    };
    const double drop = dropAt(0, 0);
    return drop < radius + 0.01 &&
           std::ranges::all_of(
               std::array{dropAt(0.05, 0), dropAt(-0.05, 0), dropAt(0, 0.05), dropAt(0, -0.05)},
               [&](double other) { return std::abs(other - drop) < 1e-4; });
}

/// For a second, without tilt.
bool staysPut(const StageLayout& layout) {
    const RunResult result =
        simulate(*makeStage(layout), {"straight", {{"tilt", 0.0}, {"max_frames", 60.0}}});
    return distance(result.tracks.at(0).points.back(), layout.start) < 0.01;
}

} // namespace

class NeverballTest : public QObject {
    Q_OBJECT

private slots:
    void everyVersionGivesTheSameLevel() {
        const Folder folder;
        for (const int version : {7, 8, 9}) {
            const LoadedStage loaded = loadStage(folder.write("level.sol", madeUpLevel(version)), worlds());
            const Geometry geometry = loaded.stage->geometry();
            QCOMPARE(geometry.solid.size(), 4U);
            QVERIFY(geometry.start == (Point{0, 0, 0.2505F}) &&
                    geometry.goals.at(0).position == (Point{0, 6, 0}));
            Recording recording;
            const RunResult result = simulate(*loaded.stage, {"straight"}, &recording);
            QCOMPARE(result.outcome + ", " + recording.events.front().text, "goal, Collects a coin");
            // The whole ball must be within the goal's radius.
            CHECK_NEAR(recording.motions[0].poses.back().position.y, 6 - (0.75 - 0.25) + 0.05, 0.06);
        }
    }

    void aDamagedLevelIsRefused() {
        const auto refusal = [](const std::string& bytes) {
            return refusalOf([&] { readLevel(bytes, "l.sol"); });
        };
        CHECK_HOLDS(refusal(madeUpLevel(6)), "l.sol: it is a level of version 6");
        CHECK_HOLDS(refusal(madeUpLevel(8, {0, 1, 2, 4})), "an index points outside");
        const std::string bytes = madeUpLevel(9);
        for (std::size_t size = 4; size < bytes.size(); ++size) {
            CHECK_HOLDS(refusal(bytes.substr(0, size)), "cut short");
        }
    }

    void allLevelsLoadAndRunAndAnUntouchedBallStaysPut() {
        const std::vector<InstalledStage> levels = installedLevels();
        QCOMPARE(levels.size(), 183U);
        QCOMPARE(levels.front().label, "easy: easy");
        int resting = 0;
        Names struck;
        for (const auto& [file, label, set] : levels) {
            const LoadedStage loaded = loadStage(file, worlds());
            // The goal may lie behind a wall, or straight over the start, so one of the two must get going.
            const auto pathOf = [&](const char* agent) {
                return std::get<double>(
                    simulate(*loaded.stage, {agent, {{"max_frames", 240.0}}}).metrics.at("path_length"));
            };
            QVERIFY2(std::max(pathOf("blend"), pathOf("straight")) > 0.1, label.c_str());
            if (StageLayout layout = readLevel(bytesOf(file), file); startsOnStillFloor(layout)) {
                if (!staysPut(layout)) { // a moving body must be to blame
                    struck.push_back(label);
                    std::erase_if(layout.bodies, std::mem_fn(&Body::moves));
                    QVERIFY2(staysPut(layout), label.c_str());
                }
                ++resting;
            }
        }
        qInfo() << resting << "start on a still, level floor";
        QVERIFY(resting > 150);
        QCOMPARE(joined(struck), "misc: thwomp1"); // its block is there to hit the ball
    }

    void allLevelsHoldWhatTheirSourcesSay() {
        const Path table = Path(qgetenv("TILTLAB_CORPUS").toStdString()) / "neverball/expected.tsv";
        if (!std::filesystem::exists(table)) {
            QSKIP("TILTLAB_CORPUS names no folder of other people's files");
        }
        const std::vector<InstalledStage> levels = installedLevels();
        for (std::size_t i = 0;
             const Record& row :
             recordsOf(QByteArray::fromStdString(bytesOf(table)).replace('\t', ',').toStdString())) {
            const std::string& file = levels.at(i++).file;
            const StageLayout layout = readLevel(bytesOf(file), file);
            const auto number = [&](const std::string& name) { return std::stod(row.at(name)); };
            const auto point = [&](const std::string& name) {
                return toPoint(Vec3(number(name + "_x"), -number(name + "_z"), number(name + "_y")));
            };
            QVERIFY(file.ends_with(row.at("level")));
            CHECK_NEAR(distance(layout.start, point("start")), 0, 1e-4);
            QCOMPARE(layout.goals.size(), number("goals"));
            if (!layout.goals.empty()) {
                CHECK_NEAR(distance(layout.goals[0].position, point("goal")), 0, 1e-4);
                CHECK_NEAR(layout.goals[0].radius, number("goal_radius"), 1e-5);
            }
            CHECK_NEAR(std::get<double>(layout.defaults.at("ball_radius")), number("ball_radius"), 1e-5);
            Settings defaults;
            addStageDefaults(defaults, layout);
            CHECK_NEAR(std::get<double>(defaults.at("max_frames")) / 60,
                       number("time_limit_s") > 0 ? number("time_limit_s") : 600, 0.01);
            CHECK_NEAR(layout.fallOutZ, number("fall_y"), 1e-4);
            QCOMPARE(std::ranges::count_if(layout.bodies, &Body::moves), number("moving_bodies"));
            QCOMPARE(layout.switches.size(), number("switches"));
            QCOMPARE(layout.teleporters.size(), number("teleporters"));
            QCOMPARE(layout.requiredCoins, number("required_coins"));
            if (const Bounds still = boundsOf(layout.triangles(&Body::solid, false)); !still.empty()) {
                CHECK_NEAR(still.max.z, number("static_max_y"), 0.01);
                CHECK_NEAR(still.min.x, number("static_min_x"), 0.01);
            }
        }
    }
};

TILTLAB_TEST(NeverballTest)

} // namespace neverball_test

#include "neverball_test.moc"
