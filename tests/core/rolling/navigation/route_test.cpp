// Paths over one island, their smoothing and their speeds, against geometry and mechanics.
#include "core/rolling/navigation/corner_graph.h"
#include "core/rolling/navigation/grid_search.h"
#include "core/rolling/navigation/route.h"
#include "core/rolling/navigation/soft_bounds.h"
#include "tests/support/checks.h"
#include "tests/support/ground.h"
#include "tests/support/suite.h"

#include <numbers>

namespace route_test {

using namespace tiltlab;
using namespace tiltlab::rolling;
using namespace tiltlab::test;

namespace {

double lengthOf(const WalkableGrid& grid, const std::vector<Node>& path) {
    double length = 0;
    for (std::size_t i = 1; i < path.size(); ++i) {
        length += (grid.position(path[i]) - grid.position(path[i - 1])).norm();
    }
    return length;
}

/// Its inner corner is at (4, 4).
Mesh elbow() {
    return slab({0, 0}, {4, 16}) + slab({4, 0}, {16, 4});
}

BallParams undamped() {
    return BallParams({{"linear_damping", 0.0}, {"angular_damping", 0.0}});
}
constexpr double rollingPull = 5.0 / 7 * 9.81 * 0.5; // m/s²

} // namespace

class RouteTest : public QObject {
    Q_OBJECT

private slots:
    void onOpenGroundTheGridsPathIsOctile() {
        const Terrain ground(slab({-10, -10}, {10, 10}));
        CHECK_NEAR(lengthOf(ground.grid, gridPath(ground.grid, ground.at(-4, -1), ground.at(4, 2), {})),
                   5 + 3 * std::numbers::sqrt2, 1e-6);
    }

    void theGridsPathKeepsFromWhereTheBallGotStuck() {
        const Terrain ground(slab({-10, -10}, {10, 10}));
        const Vec3 stuck(0, 0, 0.4);
        for (const Node node :
             gridPath(ground.grid, ground.at(-4, 0), ground.at(4, 0), {.avoided = {stuck}})) {
            QVERIFY((ground.grid.position(node) - stuck).norm() > 1);
        }
    }

    void theMeshAndTheCornerGraphPullTightRoundACorner() {
        const Terrain ground(elbow());
        const Node from = ground.at(2, 14);
        const Node to = ground.at(14, 2);
        const Navmesh mesh(ground.grid, ground.grid.islandOf(from));
        const double taut = 2 * std::hypot(2, 10);
        CHECK_NEAR(lengthOf(ground.grid, mesh.path(from, to)), taut, 0.4);
        CHECK_NEAR(
            lengthOf(ground.grid, CornerGraph(ground.grid, ground.grid.islandOf(from), mesh).path(from, to)),
            taut, 0.6);
    }

    void aSmoothedRouteKeepsItsEndsAndItsMarginAndHasNoKink() {
        const Terrain ground(elbow());
        const std::vector<Node> corners{ground.at(2, 14), ground.at(3.8, 3.8), ground.at(14, 2)};
        const Route route = shapeRoute(ground.grid, corners, 1, 7);
        QVERIFY(route.front().node == corners.front() && route.back().node == corners.back());
        double turned = 0;
        for (std::size_t i = 1; i < route.size(); ++i) {
            QVERIFY(ground.grid.clearance(route[i].node) > 0.75);
            QVERIFY(std::abs(route[i].curvature) < 0.4);
            turned += route[i].curvature * (route[i].along - route[i - 1].along);
        }
        CHECK_NEAR(turned, std::acos(route.front().heading.dot(route.back().heading)), 0.05);
    }

    void speedsBrakeEvenlyForTheEnd() {
        const Terrain ground(slab({-10, -10}, {10, 40}));
        Route route = shapeRoute(ground.grid, {ground.at(0, 0), ground.at(0, 30)}, 1, 1);
        planSpeeds(route, ground.grid, undamped(), {.effort = 0.5, .topSpeed = 6, .edgeSpeed = 10}, 0);
        for (const RoutePoint& point : route) {
            const double left = route.back().along - point.along;
            CHECK_NEAR(point.speed, std::min(6.0, std::sqrt(2 * 0.5 * rollingPull * left)), 1e-3);
        }
    }

    void theSpeedInABendIsWhatTheTiltCanTurn() {
        const Terrain ground(slab({-20, -20}, {20, 20}));
        Route route{{.node = ground.at(0, 0), .curvature = 1.0 / 4}};
        planSpeeds(route, ground.grid, undamped(), {.effort = 1, .topSpeed = 50, .edgeSpeed = 10}, 50);
        CHECK_NEAR(route.front().speed, std::sqrt(rollingPull * 4), 1e-6);
    }

    /// Gradient descent finds the least of a convex function too, given thousands of steps. The
    /// solver takes a fixed, small number, so it only comes near.
    void theQuadraticComesAsLowAsByGradientDescent() {
        constexpr int count = 30;
        RandomStream random(1, "quadratics");
        RandomStream unevenness(1, "bands");
        for (int trial = 0; trial < 40; ++trial) {
            // Nearly singular and even at first, and then with every band filled unevenly.
            const auto [usuals, spread] = trial < 20 ? std::pair(std::array{2.1, -1.0, 0.0}, 0.0)
                                                     : std::pair(std::array{2.8, -1.5, 0.4}, 0.05);
            Eigen::MatrixXd a = Eigen::MatrixXd::Zero(count, count);
            Bands bands = Bands::Zero(count, 3);
            for (int band = 0; const double usual : usuals) {
                const Eigen::VectorXd entries =
                    usual + spread * Eigen::ArrayXd::NullaryExpr(count - band,
                                                                 [&] { return unevenness.uniform(-1, 1); });
                a.diagonal(band) = a.diagonal(-band) = entries;
                bands.col(band).tail(count - band) = entries;
                ++band;
            }
            const Eigen::VectorXd pull =
                Eigen::VectorXd::NullaryExpr(count, [&] { return random.uniform(-1, 1); });
            const Eigen::ArrayXd low =
                Eigen::ArrayXd::NullaryExpr(count, [&] { return random.uniform(-1, 0); });
            const Eigen::ArrayXd high = low + 0.8;
            const Eigen::ArrayXd x = leastWithin(bands, pull, low, high, 3);
            Eigen::ArrayXd descent = Eigen::ArrayXd::Zero(count);
            const auto excess = [&] { return (descent - descent.max(low).min(high)).eval(); };
            for (int step = 0; step < 3000; ++step) {
                descent -= 0.1 * ((a * descent.matrix() - pull).array() + 3 * excess());
            }
            QVERIFY(excess().abs().maxCoeff() > 0.05);
            const auto costOf = [&](const Eigen::ArrayXd& at) {
                return at.matrix().dot(a * at.matrix() / 2 - pull) +
                       3 * (at - at.max(low).min(high)).square().sum() / 2;
            };
            CHECK_NEAR(costOf(x), costOf(descent),
                       0.01 * (costOf(Eigen::ArrayXd::Zero(count)) - costOf(descent)));
        }
    }
};

TILTLAB_TEST(RouteTest)

} // namespace route_test

#include "route_test.moc"
