// The quick step and the quick probes, against the plain ones.
#include "core/base/random.h"
#include "core/rolling/physics/ball_physics.h"
#include "core/rolling/physics/bullet_vectors.h"
#include "core/rolling/physics/near_triangles.h"
#include "core/rolling/stage/ground_index.h"
#include "tests/support/checks.h"
#include "tests/support/program.h"
#include "tests/support/samples.h"
#include "tests/support/suite.h"

#include <BulletCollision/CollisionDispatch/SphereTriangleDetector.h>
#include <BulletCollision/CollisionShapes/btTriangleShape.h>
#include <btBulletCollisionCommon.h>

#include <deque>

namespace stepping_test {

using namespace tiltlab;
using namespace tiltlab::rolling;
using namespace tiltlab::test;

namespace {

/// Its triangles are as small as an index's cells, and are wound either way.
Mesh floorWithHoles(RandomStream& random) {
    const auto at = [](int x, int y) { return toPoint(Vec3(x * 0.3, y * 0.3, 0.3 * std::sin(x * 0.1))); };
    Mesh floor;
    for (int x = 0; x < 200; ++x) {
        for (int y = 0; y < 200; ++y) {
            for (const Point corner : {at(x + 1, y), at(x, y + 1)}) {
                if (random.below(50) != 0) {
                    floor.push_back({at(x, y), corner, at(x + 1, y + 1)});
                }
            }
        }
    }
    return floor;
}

/// A ball that is pushed about at random, and now and then thrown, on a stage in one piece or in several.
std::uint64_t hashOfRoll(const Geometry& stage, std::uint64_t seed, Stepping stepping) {
    RandomStream random(seed, "roll");
    const auto about = [&](double size) { return static_cast<float>(random.uniform(-size, size)); };
    std::vector<Mesh> pieces(seed % 3 == 0 ? 1 + random.below(6) : 1);
    for (const Triangle& triangle : stage.solid) {
        pieces[random.below(pieces.size())].push_back(triangle);
    }
    std::erase(pieces, Mesh());
    std::deque<CollisionMesh> collisionMeshes;
    std::vector<BodyDefinition> bodies;
    for (const Mesh& piece : pieces) {
        const bool moves = seed % 5 == 0 && bodies.empty();
        bodies.push_back(
            {&collisionMeshes.emplace_back(piece), {}, moves ? std::optional(Pose()) : std::nullopt});
    }
    const double radius = std::array{1.5, 0.05, 0.4, 0.4, 0.4, 0.4, 0.4}.at(seed % 7);
    const Point start{stage.start->x, stage.start->y, stage.start->z + static_cast<float>(radius)};
    BallPhysics physics({.position = start,
                         .radius = radius,
                         .mass = seed % 4 == 1 ? random.uniform(0.01, 2) : 15,
                         .surface = {random.uniform(0, 2), random.uniform(0, 1)},
                         .linearDamping = 0.02,
                         .angularDamping = 0.3,
                         .smoothSeams = seed % 2 == 0},
                        bodies, stepping);
    std::uint64_t hash = 0;
    Point gravity;
    for (int frame = 0; frame < 900; ++frame) {
        if (frame % 40 == 0) {
            gravity = {about(3), about(3) + 1, -9};
        }
        if (frame % 300 == 299) {
            physics.setPosition({start.x, start.y, start.z + 2});
            physics.setVelocity({about(3), about(3), about(40)});
        }
        physics.moveBody(0, {{0, 0.002F * static_cast<float>(frame), 0}}, 1.0 / 60);
        physics.setGravity(gravity, 0);
        physics.step(1.0 / 60);
        hash = physics.hashState(hash + (physics.onGround() ? 1 : 0));
    }
    return hash;
}

} // namespace

class SteppingTest : public QObject {
    Q_OBJECT

    const Names stages_{"plains", "diamond", "slopes", "maze", "spiral", "floors"};

private slots:
    void theQuickStepGivesWhatStepSimulationGives() {
        for (const std::string& name : stages_) {
            const Geometry stage = loadStage(name, worlds()).stage->geometry();
            for (std::uint64_t seed = 1; seed <= 42; ++seed) {
                QVERIFY2(hashOfRoll(stage, seed, Stepping::Quick) == hashOfRoll(stage, seed, Stepping::Plain),
                         fmt::format("{}, seed {}", name, seed).c_str());
            }
        }
    }

    void aTriangleIsTouchedWhereBulletSaysEvenIfThinTinyOrFarOut() {
        RandomStream random(1, "touches");
        const auto about = [&](double size) {
            btVector3 point(0, 0, 0);
            for (int axis = 0; axis < 3; ++axis) {
                point[axis] = static_cast<float>(random.uniform(-size, size));
            }
            return point;
        };
        int touches = 0;
        for (int trial = 0; trial < 200'000; ++trial) {
            const btVector3 a = about(std::pow(10, trial % 4));
            const btVector3 b = a + about(std::pow(10, random.uniform(-4, 2)));
            const btVector3 c = a.lerp(b, 0.3F) + about(std::pow(10, random.uniform(-6, 2)));
            const btVector3 onEdge = a.lerp(b, static_cast<float>(random.uniform(0, 1)));
            const btVector3 inside = onEdge.lerp(c, static_cast<float>(random.uniform(0, 1)));
            const btVector3 centre = inside + about(0.45);
            btSphereShape sphere(0.4F);
            btTriangleShape triangle(a, b, c);
            Touch wanted;
            btScalar time = 0;
            const bool isTouched =
                SphereTriangleDetector(&sphere, &triangle, 0.02F)
                    .collide(centre, wanted.point, wanted.normal, wanted.distance, time, 0.02F);
            const std::optional<Touch> found = NearTriangle({a, b, c}).touch(centre, 0.4F, 0.02F);
            QCOMPARE(found.has_value(), isTouched);
            QVERIFY(!found ||
                    (toPoint(found->point) == toPoint(wanted.point) &&
                     toPoint(found->normal) == toPoint(wanted.normal) && found->distance == wanted.distance));
            touches += isTouched ? 1 : 0;
        }
        QVERIFY(touches > 50'000 && touches < 190'000);
    }

    void aGlanceIsRightWhereverItIsSureAndMostlySure() {
        RandomStream random(1, "glances");
        std::map<std::string, Mesh> meshes{{"a fine floor", floorWithHoles(random)}};
        for (const std::string& name : stages_) {
            meshes[name] = loadStage(name, worlds()).stage->geometry().solid;
        }
        for (const auto& [name, mesh] : meshes) {
            const GroundIndex index(mesh);
            int sure = 0;
            for (int trial = 0; trial < 20'000; ++trial) {
                const Point corner = mesh[random.below(mesh.size())].at(random.below(3));
                const Vec2 centre(corner.x + random.uniform(-1, 1), corner.y + random.uniform(-1, 1));
                const Vec2 along(random.uniform(-4, 4), random.uniform(-4, 4));
                const double low = corner.z + random.uniform(-6, 1);
                const double high = low + random.uniform(0, 7);
                GroundIndex::ProbeBatch batch;
                std::ranges::generate(batch.cosines,
                                      [&] { return static_cast<float>(random.uniform(-1, 1)); });
                std::ranges::generate(batch.sines, [&] { return static_cast<float>(random.uniform(-1, 1)); });
                std::array<std::uint8_t, GroundIndex::ProbeBatch::size> found{};
                index.probeRingFast(centre, along, {&batch, 1}, low, high, found.data());
                for (std::size_t i = 0; i < found.size(); ++i) {
                    const Vec2 at = centre + batch.cosines.at(i) * along + batch.sines.at(i) * leftOf(along);
                    QVERIFY(found.at(i) == GroundIndex::unsure ||
                            (found.at(i) == 1) == index.hits(at.x(), at.y(), low, high));
                    sure += found.at(i) == GroundIndex::unsure ? 0 : 1;
                }
            }
            QVERIFY2(sure > 20'000 * 4, name.c_str());
        }
    }

    /// These guard against change, and say nothing of what is right. They hold for one build of Bullet.
    void runsKeepTheirHashes() {
        if (!QSysInfo::buildAbi().startsWith("x86_64") || physicsEngine() != "Bullet 3.24") {
            QSKIP("the hashes were pinned with Bullet 3.24 on x86-64");
        }
        const std::map<QString, std::string> pinned{
            {"plains blend w1=0.3 w2=0.3 w3=0.4 smooth_seams=false", "db53bb86f99412ad"},
            {"diamond blend w1=0.13 w2=0.43 w3=0.44 smooth_seams=false", "b54bcd3389a32fa9"},
            {"slopes blend w1=0.5 w2=0.5 smooth_seams=false", "b2baee0903e5bc1b"},
            {"slopes blend w1=0.2 w2=0.1 w3=0.7", "d9c8185088bc9b5d"},
            {"diamond adaptive", "e361f87907a6ae3c"},
            {"maze navigator", "0f78f78f6eaabd1e"},
            {"ferry navigator", "128ee5d2babfb6e6"},
            {"floors navigator smooth_seams=false", "53552ea3c97f2cf2"},
            {"turning-bridge navigator", "b214992c05c6b2d9"},
            {"crowd steering", "5f99490a2531a35c"},
            {"warehouse patrol max_frames=900", "c1b3d42c7e877cc6"},
            {"crossroads state_machine danger_weight=1", "f5f626808b26c85d"},
        };
        for (const auto& [line, hash] : pinned) {
            const QStringList words = line.split(' ');
            Names arguments{"run", words[0].toStdString(), "--agent", words[1].toStdString()};
            for (const QString& assignment : words.mid(2)) {
                arguments.insert(arguments.end(), {"--set", assignment.toStdString()});
            }
            CHECK_HOLDS(outputOf(arguments), hash);
        }
    }
};

TILTLAB_TEST(SteppingTest)

} // namespace stepping_test

#include "stepping_test.moc"
