// The ball, its probes and its noise, against formulas and against Bullet's own rays.
#include "core/base/random.h"
#include "core/rolling/agents/heuristics.h"
#include "core/rolling/formats/mesh_file.h"
#include "core/rolling/physics/ball_physics.h"
#include "core/rolling/stage/ground_index.h"
#include "tests/support/checks.h"
#include "tests/support/folder.h"
#include "tests/support/samples.h"
#include "tests/support/suite.h"

#include <btBulletCollisionCommon.h>

namespace physics_test {

using namespace tiltlab;
using namespace tiltlab::rolling;
using namespace tiltlab::test;

namespace {

Mesh meshFrom(const std::string& path, const Placement& placement = {}) {
    FileSource files(sourceFile(""));
    return placed(readModel(path, files, {}), placement).visible;
}

/// One face, far larger than any path.
Mesh flatFace() {
    return {{Point{-100, -100, 0}, Point{200, -100, 0}, Point{0, 200, 0}}};
}

std::vector<Point> roll(const Mesh& mesh, const BallDefinition& ball, Point gravity, int frames) {
    const CollisionMesh solid(mesh);
    BallPhysics physics(ball, {{&solid}});
    std::vector<Point> path(frames);
    for (Point& point : path) {
        physics.setGravity(gravity, 0);
        physics.step(1.0 / 60);
        point = physics.position();
    }
    return path;
}

/// The greatest distance between paths along the strip of 64 triangles and the same over one face.
float driftOverSeams(const Mesh& strip, bool smooth) {
    RandomStream random(1, "paths");
    const auto between = [&](double low, double high) {
        return static_cast<float>(random.uniform(low, high));
    };
    float worst = 0;
    for (int path = 0; path < 100; ++path) {
        const BallDefinition ball{.position = {between(0.5, 2), between(-0.3, 0.3), 0.4F},
                                  .velocity = {between(0, 3), between(-0.1, 0.1), 0},
                                  .smoothSeams = smooth};
        const Point gravity{between(0.5, 3), between(-0.1, 0.1), -9};
        const std::vector<Point> seamless = roll(flatFace(), ball, gravity, 120);
        for (std::size_t frame = 0; const Point point : roll(strip, ball, gravity, 120)) {
            worst = std::max(worst, distance(point, seamless[frame++]));
        }
    }
    return worst;
}

} // namespace

class PhysicsTest : public QObject {
    Q_OBJECT

private slots:
    void aBallRollsAtFiveSeventhsOfTheSidewaysPull() {
        const std::vector<Point> path = roll(flatFace(), {.position = {0, 0, 0.4F}}, {0, 1.4F, -9.7F}, 120);
        CHECK_NEAR(path.back().y, 0.5 * (5.0 / 7 * 1.4) * 2 * 2, 0.03);
    }

    void seamsLeaveThePathAsOnOneFace() { // kripken/ammo.js#383
        Mesh strip = meshFrom("tests/data/meshes/4_internal_edges.obj");
        QCOMPARE(strip.size(), 64U);
        QVERIFY(driftOverSeams(strip, false) > 0.01);
        CHECK_NEAR(driftOverSeams(strip, true), 0, 0.001);
        std::ranges::for_each(strip, [](Triangle& triangle) { std::swap(triangle[0], triangle[1]); });
        CHECK_NEAR(driftOverSeams(strip, true), 0, 0.001);
    }

    void nothingTunnelsAt100MetresASecond() {
        const Mesh wall{{Point{-100, 5, -100}, Point{200, 5, -100}, Point{0, 5, 200}}};
        RandomStream random(1, "shots");
        for (int viewState = 0; viewState < 200; ++viewState) {
            const auto offset = static_cast<float>(random.uniform(0, 2));
            const auto aside = static_cast<float>(random.uniform(-60, 60));
            const float ahead = std::sqrt(100 * 100 - aside * aside);
            const bool smooth = viewState % 2 == 0;
            for (const Point point : roll(
                     wall, {.position = {0, offset, 0}, .velocity = {aside, ahead, 0}, .smoothSeams = smooth},
                     {}, 20)) {
                QVERIFY(point.y < 5);
            }
            for (const Point point :
                 roll(flatFace(),
                      {.position = {0, 0, 3 + offset}, .velocity = {aside, 0, -ahead}, .smoothSeams = smooth},
                      {0, 0, -9.81F}, 20)) {
                QVERIFY(point.z > 0);
            }
        }
    }

    void ballsStayOnTheFloorWhenOthersLeave() {
        const CollisionMesh floor(flatFace());
        RandomStream random(1, "crowd");
        BallPhysics physics({.position = {0, 0, 0.4F}}, {{&floor}});
        std::size_t count = 1;
        for (float x = 0; count < 40; ++count) {
            x += random.uniform(0, 1) < 0.5 ? 0.8F : 2; // those that touch share one of Bullet's islands
            physics.addBall({.position = {x, 0, 0.4F}});
        }
        for (std::size_t leaving = 0; leaving < count; ++leaving) {
            for (int frame = 0; frame < 20; ++frame) {
                for (std::size_t ball = leaving; ball < count; ++ball) {
                    physics.setGravity({0, 0, -9}, ball);
                    QVERIFY(physics.position(ball).z > 0.39F);
                }
                physics.step(1.0 / 60);
            }
            physics.removeBall(leaving);
        }
    }

    void probesAgreeWithBulletsRaysAwayFromEdges() {
        for (const std::string stage : {"plains", "diamond", "slopes"}) {
            const Mesh mesh = meshFrom("stages/" + stage + ".obj", {.up = UpAxis::Z});
            const GroundIndex index(mesh);
            const CollisionMesh solid(mesh);
            btCollisionObject body;
            body.setCollisionShape(&solid.shape());
            btDefaultCollisionConfiguration configuration;
            btCollisionDispatcher dispatcher(&configuration);
            btDbvtBroadphase broadphase;
            btCollisionWorld world(&dispatcher, &broadphase, &configuration);
            world.addCollisionObject(&body);
            const auto rayHits = [&](float x, float y, float low, float high) {
                btCollisionWorld::ClosestRayResultCallback result({x, y, high}, {x, y, low});
                world.rayTest({x, y, high}, {x, y, low}, result);
                return result.hasHit();
            };

            const Bounds bounds = boundsOf(mesh);
            RandomStream random(1, stage);
            std::array<int, 2> compared{};
            for (int probe = 0; probe < 20000; ++probe) {
                const auto x = static_cast<float>(random.uniform(bounds.min.x - 2, bounds.max.x + 2));
                const auto y = static_cast<float>(random.uniform(bounds.min.y - 2, bounds.max.y + 2));
                const auto low = static_cast<float>(random.uniform(bounds.min.z - 4, bounds.max.z));
                const auto high = low + static_cast<float>(random.uniform(0.1, 7));
                const bool hit = rayHits(x, y, low, high);
                constexpr float near = 0.005F;
                if (hit == rayHits(x - near, y - near, low - near, high - near) &&
                    hit == rayHits(x + near, y - near, low + near, high + near) &&
                    hit == rayHits(x, y + near, low, high)) {
                    QCOMPARE(index.hits(x, y, low, high), hit);
                    ++compared.at(hit ? 1 : 0);
                }
            }
            QVERIFY(compared[0] > 2000 && compared[1] > 2000);
        }
    }

    void mostGroundIsTheMiddleOfTheFirstLongestStretch() {
        const auto middle = [](const std::vector<std::uint8_t>& ground) {
            return middleOfMostGround(ground);
        };
        QCOMPARE(middle({0, 1, 1, 1, 0, 1}), 2U);
        QCOMPARE(middle({1, 0, 0, 0, 1, 1}), 5U); // the stretch goes round the end
        QCOMPARE(middle({0, 1, 1, 0, 1, 1, 0}), 2U);
        QCOMPARE(middle({1, 1, 1, 1}), 0U);
        QVERIFY(!middle({0, 0, 0}));
    }

    void jitterIsUniformInItsDisc() {
        const LoadedStage plains = loadStage("plains", worlds());
        constexpr int starts = 2000;
        int inner = 0;
        for (std::uint32_t seed = 0; seed < starts; ++seed) {
            const Point start =
                simulate(*plains.stage, {"straight", {{"start_jitter", 2.0}, {"max_frames", 1.0}}, seed})
                    .tracks.front()
                    .points.front();
            QVERIFY(std::hypot(start.x, start.y) <= 2);
            inner += std::hypot(start.x, start.y) <= 1 ? 1 : 0;
        }
        CHECK_NEAR(inner, starts / 4.0, 4 * std::sqrt(starts * 0.25 * 0.75));
    }

    void noiseHasItsDeviation() {
        Recording recording;
        simulate(*loadStage("plains", worlds()).stage,
                 {"blend", {{"w1", 0.0}, {"w2", 0.0}, {"w3", 0.0}, {"control_noise", 0.1}}, 7}, &recording);
        const std::vector<float>& x = findNamed(recording.series, "x")->values;
        double squares = 0;
        for (int frame = 0; frame < 1800; ++frame) {
            squares += x.at(frame) * x.at(frame);
        }
        CHECK_NEAR(std::sqrt(squares / 1800), 0.1, 4 * 0.1 / std::sqrt(2 * 1800));
    }

    void aRunIsTheSameAloneAfterOthersAndRecorded() { // bulletphysics/bullet3#2442
        const LoadedStage diamond = loadStage("diamond", worlds());
        const auto spec = [](std::uint32_t seed) {
            return RunSpec{
                "blend",
                {{"w1", 0.1}, {"w2", 0.5}, {"w3", 0.4}, {"control_noise", 0.05}, {"max_frames", 600.0}},
                seed};
        };
        const std::uint64_t alone = simulate(*diamond.stage, spec(0)).hash;
        for (std::uint32_t seed = 1; seed <= 100; ++seed) {
            QVERIFY(simulate(*diamond.stage, spec(seed)).hash != alone);
        }
        QCOMPARE(simulate(*diamond.stage, spec(0)).hash, alone);
        Recording recording;
        QCOMPARE(simulate(*diamond.stage, spec(0), &recording).hash, alone);
    }
};

TILTLAB_TEST(PhysicsTest)

} // namespace physics_test

#include "physics_test.moc"
