// The sampling planners, on planes whose shortest paths are known.
#include "core/paths/neighbourhoods.h"
#include "core/paths/tree_planner.h"
#include "tests/support/checks.h"
#include "tests/support/plane.h"
#include "tests/support/property.h"
#include "tests/support/suite.h"

#include <ranges>

namespace sampling_planners_test {

using namespace tiltlab;
using namespace tiltlab::paths;
using namespace tiltlab::test;

namespace {

/// Each node leads to the root without a loop, over free moves whose costs add up to its own.
bool isSound(const Tree& tree, const Space& space) {
    for (Node start = 0; start < tree.states().size(); ++start) {
        double cost = 0;
        Node steps = 0;
        for (Node node = start; node != tree.root(); node = tree.parent(node)) {
            if (tree.parent(node) == noNode || ++steps > tree.states().size() ||
                !space.joins(tree.states()[tree.parent(node)], tree.states()[node])) {
                return false;
            }
            cost += costOf(tree.states()[tree.parent(node)], tree.states()[node], tree.obstacles());
        }
        if (cost != tree.cost(start) && (cost == blocked || std::abs(cost - tree.cost(start)) > 1e-6)) {
            return false;
        }
    }
    return tree.parent(tree.root()) == noNode;
}

int iterationsUntil(SamplingPlanner& planner, const State& start, const State& goal, double cost) {
    int spent = 0;
    for (planner.update(start, goal, {}, 0);
         (!planner.path().whole || planner.path().cost > cost) && spent < 50'000; spent += 5) {
        planner.update(start, goal, {}, 5);
    }
    return spent;
}

} // namespace

class SamplingPlannersTest : public QObject {
    Q_OBJECT

private slots:
    void rtRrtStarComesWithinFivePercentAndItsCostNeverRises() {
        for (const Problem& problem : problems()) {
            for (std::uint64_t seed = 1; seed <= 10; ++seed) {
                auto planner = makeRtRrtStar(problem.plane, {}, seed);
                double cost = blocked;
                for (int frame = 0; frame < 200; ++frame) {
                    planner->update(problem.start, problem.goal, {}, 30);
                    const double now = planner->path().whole ? planner->path().cost : blocked;
                    QVERIFY(now <= cost + 1e-9);
                    cost = now;
                }
                QVERIFY(cost >= problem.shortest);
                CHECK_NEAR(cost / problem.shortest, 1, 0.05);
            }
        }
    }

    void aMovedGoalTakesATenthOfAFreshTreesIterations() {
        const Problem problem = problems().back();
        std::array<double, 2> kept{};
        std::array<double, 2> fresh{};
        for (std::uint64_t seed = 1; seed <= 10; ++seed) {
            auto planner = makeRtRrtStar(problem.plane, {}, seed);
            for (int frame = 0; frame < 200; ++frame) {
                planner->update(problem.start, problem.goal, {}, 30);
            }
            const State moved{{27, 3.0 + static_cast<double>(seed)}};
            auto rival = makeRrtStar(problem.plane, {}, seed);
            fresh[1] += iterationsUntil(*rival, problem.start, moved, blocked);
            kept[1] +=
                iterationsUntil(*planner, problem.start, moved, rival->path().cost); // to as good a path
            fresh[0] += static_cast<double>(rival->iterationsToPath().value());
            kept[0] += static_cast<double>(planner->iterationsToPath().value());
            QCOMPARE(planner->freshStarts(), 1);
        }
        QVERIFY(kept[0] <= fresh[0] / 10 && kept[1] <= fresh[1] / 10);
    }

    void everyPlannerFindsAFreePathRoundAHindrance() {
        const Problem problem = problems().at(1);
        const std::array obstacles{DynamicObstacle{{15, 22}, {15, 25}, 1}};
        for (const auto make : {makeRtRrtStar, makePrm, makeRrt, makeRrtStar}) {
            auto planner = make(problem.plane, {}, 1);
            for (int frame = 0; frame < 200; ++frame) {
                planner->update(problem.start, problem.goal,
                                frame < 100 ? std::span<const DynamicObstacle>() : obstacles, 30);
            }
            const std::vector<State>& states = planner->path().states;
            QVERIFY(planner->path().whole && states.back().at == problem.goal.at);
            for (std::size_t i = 1; i < states.size(); ++i) {
                QVERIFY(problem.plane.joins(states[i - 1], states[i]) &&
                        obstacles[0].distanceTo(states[i].at) >= 1);
            }
            QVERIFY(std::ranges::max(states, {}, [](const State& state) { return state.at.y(); }).at.y() >
                    25.5);
        }
    }

    void nodesAreFreedBehindAnObstacleAndAPlanLeadsNearABlockedGoal() {
        const Problem problem = problems().front();
        auto planner = makeRtRrtStar(problem.plane, {}, 1);
        const std::array onGoal{DynamicObstacle{problem.goal.at, problem.goal.at, 3}};
        for (int frame = 0; frame < 300; ++frame) {
            planner->update(problem.start, problem.goal, onGoal, 30);
        }
        QVERIFY(!planner->path().whole && std::ranges::any_of(planner->links(), &Link::isBlocked));
        CHECK_NEAR((planner->path().states.back().at - problem.goal.at).norm(), 3.5, 0.5);
        planner->update(problem.start, problem.goal, {}, 1);
        QVERIFY(planner->path().whole && std::ranges::none_of(planner->links(), &Link::isBlocked));
    }

    void theTreeStopsGrowing() {
        const Problem problem = problems().front();
        const auto sizeWith = [&](const PlannerOptions& options) {
            auto planner = makeRtRrtStar(problem.plane, options, 1);
            planner->update(problem.start, problem.goal, {}, 60'000);
            return planner->states().size();
        };
        QCOMPARE(sizeWith({.mostNodes = 200}), 200U);
        QVERIFY(sizeWith({}) < 2 / std::sqrt(3.0) * 30.7 * 30.7 / (0.7 * 0.7)); // the densest packing
    }

    void theTreeStaysSoundThroughRootMovesBlocksAndRewires() {
        QVERIFY(holds([](std::uint64_t seed, const std::vector<std::uint8_t>& moves) {
            const Problem problem = problems().at(seed % 3);
            auto planner = makeRtRrtStar(problem.plane, {.spacing = 1.5, .mostNodes = 150}, seed);
            RandomStream random(seed, "moves");
            State mover = problem.start;
            State goal = problem.goal;
            std::vector<DynamicObstacle> obstacles;
            for (const std::uint8_t move : moves) {
                const State place = problem.plane.anywhere(random);
                if (move % 4 == 0) {
                    mover = problem.plane.reach(mover, mover.at + (place.at - mover.at) / 4).value_or(mover);
                } else if (move % 4 == 1) {
                    goal = place;
                } else if (move % 4 == 2) {
                    obstacles.push_back(
                        {place.at, place.at + Vec2(2, 1), random.uniform(0.5, 4), move > 128 ? 7 : blocked});
                } else if (!obstacles.empty()) {
                    obstacles.erase(obstacles.begin());
                }
                planner->update(mover, goal, obstacles, move / 4);
                RC_ASSERT(isSound(dynamic_cast<const TreePlanner&>(*planner).tree(), problem.plane));
            }
        }));
    }

    void theGridFindsWhatLookingAtAllFinds() {
        const Plane plane(30);
        RandomStream random(1, "sites");
        NearestNeighbours grid(plane.bounds(), 1.4);
        std::vector<Node> near;
        for (int round = 0; round < 1000; ++round) {
            grid.add(plane.anywhere(random));
            const State query{plane.anywhere(random).at * 1.2 - Vec2(3, 3)};
            const auto away = [&](Node node) { return (grid[node].at - query.at).norm(); };
            const auto all = std::views::iota(Node(0), grid.size());
            QCOMPARE(grid.nearest(query), std::ranges::min(all, {}, away));
            grid.near(query, 4, near);
            QCOMPARE(std::ssize(near),
                     std::ranges::count_if(all, [&](Node node) { return away(node) <= 4; }));
            QVERIFY(grid.hasNear(query, 4, static_cast<int>(near.size())));
            QVERIFY(!grid.hasNear(query, 4, static_cast<int>(near.size()) + 1));
        }
    }

    /// The last radius makes some lists too long to keep.
    void rememberedNeighboursAreThoseThatTheGridFinds() {
        const Plane plane(30);
        RandomStream random(1, "sites");
        NearestNeighbours grid(plane.bounds(), 1.4);
        Neighbourhoods neighbourhoods;
        std::vector<Node> near;
        for (const double radius : {5, 3, 6}) {
            for (int round = 0; round < 3000; ++round) {
                if (round % 10 == 0) {
                    grid.add(plane.anywhere(random));
                }
                const auto node = static_cast<Node>(random.below(grid.size()));
                grid.near(grid[node], radius, near);
                const auto found = neighbourhoods.of(grid, node, radius);
                QVERIFY(std::ranges::equal(found, near, {}, &Neighbourhoods::Neighbour::node));
                for (const auto& [other, distance] : found) {
                    QCOMPARE(distance, (grid[other].at - grid[node].at).norm());
                }
            }
        }
    }

    /// The oracle looks at a thousand points of the move.
    void aMoveEntersAnObstacleIfItComesWithinItAndNearer() {
        RandomStream random(1, "moves");
        const auto point = [&] { return Vec2(Vec2::NullaryExpr([&] { return random.uniform(-3, 3); })); };
        int entered = 0;
        for (int trial = 0; trial < 1000; ++trial) {
            const DynamicObstacle obstacle{point(), point(), random.uniform(0.2, 1.5)};
            const State start{point()};
            const State end{start.at + random.uniform(0, 1) * point()};
            double nearest = blocked;
            for (int step = 1; step <= 1000; ++step) {
                nearest = std::min(nearest, obstacle.distanceTo(start.at + step / 1e3 * (end.at - start.at)));
            }
            const double depth = std::min(obstacle.radius, obstacle.distanceTo(start.at)) - nearest;
            if (std::abs(depth) > 0.005) {
                QCOMPARE(obstacle.isEntered(start, end), depth > 0);
                entered += depth > 0 ? 1 : 0;
            }
        }
        QVERIFY(entered > 100);
    }
};

TILTLAB_TEST(SamplingPlannersTest)

} // namespace sampling_planners_test

#include "sampling_planners_test.moc"
