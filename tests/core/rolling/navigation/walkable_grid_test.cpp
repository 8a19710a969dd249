// The heightfield and the walkable grid, against the geometry of a sphere on boxes and ramps.
#include "tests/support/checks.h"
#include "tests/support/ground.h"
#include "tests/support/suite.h"

#include <numbers>

namespace walkable_grid_test {

using namespace tiltlab;
using namespace tiltlab::rolling;
using namespace tiltlab::test;

class WalkableGridTest : public QObject {
    Q_OBJECT

private slots:
    void aBallRestsARadiusFromTheGroundAndSinksOverAnEdge() {
        const Heightfield field(slab({-2, -2}, {2, 2}), 0.4, Vec2::Zero());
        for (const double beyond : {-1.0, 0.0, 0.2}) {
            const auto nodes = field.nodesIn(field.cellAt({2 + beyond, 0}));
            QCOMPARE(nodes.size(), 1U);
            CHECK_NEAR(field[nodes.front()].top, beyond > 0 ? std::sqrt(0.4 * 0.4 - beyond * beyond) : 0.4,
                       1e-6);
        }
        QVERIFY(field.nodesIn(field.cellAt({2.6, 0})).empty());
        QVERIFY(field.obstacleAt({0, 0, 0.3}) != noNode && field.obstacleAt({0, 0, 0.5}) == noNode);
    }

    void onARampItRestsHigherAndKnowsWhereDownhillIs() {
        const double angle = 20 * std::numbers::pi / 180;
        const Heightfield field(slab({-2, -2}, {2, 2}, 0, std::tan(angle)), 0.4, Vec2::Zero());
        const Heightfield::Span& span = field[field.nodesIn(field.cellAt({0, 0})).front()];
        CHECK_NEAR(span.top, 0.4 / std::cos(angle), 1e-6);
        CHECK_NEAR(span.downhill.y(), -std::sin(angle), 1e-6);
    }

    void floorsAboveFloorsAreApartUnlessTheBallDoesNotFitBetween() {
        for (const auto& [ceiling, floors] : {std::pair(1.0, 2U), std::pair(0.7, 1U)}) {
            const Heightfield field(slab({-2, -2}, {2, 2}) + slab({-2, -2}, {2, 2}, ceiling), 0.4,
                                    Vec2::Zero());
            QCOMPARE(field.nodesIn(field.cellAt({0, 0})).size(), floors);
        }
    }

    /// Tilted gravity holds a ball on a slope whose sine is less than the tilt.
    void aSlopeIsWalkableOnlyIfTheTiltHoldsTheBallOnIt() {
        for (const auto& [sine, tilt, walkable] :
             {std::tuple(0.4, 0.5, true), std::tuple(0.55, 0.5, false), std::tuple(0.55, 0.7, true)}) {
            const Heightfield field(slab({-3, -3}, {3, 3}, 0, std::tan(std::asin(sine))), 0.4, Vec2::Zero());
            const WalkableGrid grid(field, tilt, 0, {});
            QCOMPARE(grid.islandOf(field.nodesIn(field.cellAt({0, 0})).front()) != WalkableGrid::noIsland,
                     walkable);
        }
    }

    void clearanceIsTheDistanceToAnEdgeOrToWhereAWallStopsTheBall() {
        const Terrain ground(slab({-5, -5}, {5, 5}) + wall({-3, -5}, {-3, 5}));
        const WalkableGrid::Cell& cell = ground.grid[ground.at(0, 3)];
        CHECK_NEAR(cell.edgeClearance, 2, 0.2);
        CHECK_NEAR(cell.wallClearance, 3 - 0.4, 0.2);
        QVERIFY(ground.grid.clearance(ground.grid.inland(ground.at(4.8, 4.8), 2)) >= 2);
    }

    void aGapOrTooNarrowABridgePartsIslands() {
        const Mesh shores = slab({-5, -5}, {5, 0}) + slab({-5, 3}, {5, 8});
        const Mesh bridged = shores + slab({-0.5, 0}, {0.5, 3});
        for (const auto& [mesh, clearance, joined] :
             {std::tuple(shores, 0.0, false), std::tuple(bridged, 0.2, true),
              std::tuple(bridged, 0.8, false)}) {
            const Terrain ground(mesh, clearance);
            QCOMPARE(ground.grid.islandOf(ground.at(0, -2)) == ground.grid.islandOf(ground.at(0, 5)), joined);
            QCOMPARE(ground.grid.sees(ground.at(0, -2), ground.at(0, 5)), joined);
        }
    }

    void aWalkKeepsToItsStoreyUnderARoofAndOnIt() {
        const Terrain ground(slab({-8, -3}, {8, 3}) + slab({-2, -5}, {2, 5}, 3));
        const auto on = [&](double x, double y, double floor) {
            return ground.grid.nearest({x, y, floor + 0.4}, 1);
        };
        QVERIFY(ground.grid.sees(on(-6, -2, 0), on(6, 2, 0)));
        QVERIFY(ground.grid.sees(on(6, -1, 0), on(0, 1, 0)));
        QVERIFY(ground.grid.sees(on(0, 1, 0), on(-6, 2, 0)));
        QVERIFY(ground.grid.sees(on(1, 4, 3), on(-1, -4, 3)));
        QVERIFY(!ground.grid.sees(on(-6, 0, 0), on(0, 0, 3)));
        const Vec3 stop = ground.grid.position(ground.grid.walk(on(0, 0, 3), {6, 0}));
        CHECK_NEAR(stop.x(), 2, 0.4);
        QVERIFY(stop.z() > 3);
    }

    void theNearestNodeIsTheOneThatLookingAtAllFinds() {
        const Terrain ground(slab({-3, -3}, {3, 0}) + slab({-1, 1}, {2, 4}, 1.5));
        RandomStream random(1, "points");
        for (int trial = 0; trial < 100; ++trial) {
            const double x = random.uniform(-8, 8);
            const Vec3 point(x, random.uniform(-8, 8), 1);
            double least = HUGE_VAL;
            for (Node node = 0; node < ground.field.size(); ++node) {
                least = ground.grid.islandOf(node) == WalkableGrid::noIsland
                            ? least
                            : std::min(least, (ground.grid.position(node) - point).norm());
            }
            CHECK_NEAR((ground.grid.position(ground.grid.nearest(point, 100)) - point).norm(), least, 1e-9);
            QCOMPARE(ground.grid.nearest(point, least - 1e-6), noNode);
        }
    }
};

TILTLAB_TEST(WalkableGridTest)

} // namespace walkable_grid_test

#include "walkable_grid_test.moc"
