// The sampling planners, on planes whose shortest paths are known.
#include "core/paths/tree_sampler.h"
#include "tests/support/checks.h"
#include "tests/support/plane.h"
#include "tests/support/property.h"

#include <ranges>

using namespace tiltlab;
using namespace tiltlab::paths;
using namespace tiltlab::test;

namespace {

/// Each node leads to the root without a loop, over free moves whose costs add up to its own.
bool isSound(const Tree& tree, const Space& space) {
    for (Node start = 0; start < tree.sites().size(); ++start) {
        double cost = 0;
        Node steps = 0;
        for (Node node = start; node != tree.root(); node = tree.parent(node)) {
            if (tree.parent(node) == noNode || ++steps > tree.sites().size() ||
                !space.joins(tree.sites()[tree.parent(node)], tree.sites()[node])) {
                return false;
            }
            cost += costOf(tree.sites()[tree.parent(node)], tree.sites()[node], tree.hindrances());
        }
        if (cost != tree.cost(start) && (cost == blocked || std::abs(cost - tree.cost(start)) > 1e-6)) {
            return false;
        }
    }
    return tree.parent(tree.root()) == noNode;
}

int iterationsUntil(Sampler& sampler, const Site& start, const Site& goal, double cost) {
    int spent = 0;
    for (sampler.update(start, goal, {}, 0);
         (!sampler.path().whole || sampler.path().cost > cost) && spent < 50'000; spent += 5) {
        sampler.update(start, goal, {}, 5);
    }
    return spent;
}

} // namespace

class SamplersTest : public QObject {
    Q_OBJECT

private slots:
    void rtRrtStarComesWithinFivePercentAndItsCostNeverRises() {
        for (const Problem& problem : problems()) {
            for (std::uint64_t seed = 1; seed <= 10; ++seed) {
                const auto sampler = makeRtRrtStar(problem.plane, {}, seed);
                double cost = blocked;
                for (int frame = 0; frame < 200; ++frame) {
                    sampler->update(problem.start, problem.goal, {}, 30);
                    const double now = sampler->path().whole ? sampler->path().cost : blocked;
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
            const auto sampler = makeRtRrtStar(problem.plane, {}, seed);
            for (int frame = 0; frame < 200; ++frame) {
                sampler->update(problem.start, problem.goal, {}, 30);
            }
            const Site moved{{27, 3.0 + static_cast<double>(seed)}};
            const auto rival = makeRrtStar(problem.plane, {}, seed);
            fresh[1] += iterationsUntil(*rival, problem.start, moved, blocked);
            kept[1] +=
                iterationsUntil(*sampler, problem.start, moved, rival->path().cost); // to as good a path
            fresh[0] += static_cast<double>(rival->iterationsToPath().value());
            kept[0] += static_cast<double>(sampler->iterationsToPath().value());
            QCOMPARE(sampler->freshStarts(), 1);
        }
        QVERIFY(kept[0] <= fresh[0] / 10 && kept[1] <= fresh[1] / 10);
    }

    void everyPlannerFindsAFreePathRoundAHindrance() {
        const Problem problem = problems().at(1);
        const std::array hindrances{Hindrance{{15, 22}, {15, 25}, 1}};
        for (const auto make : {makeRtRrtStar, makePrm, makeRrt, makeRrtStar}) {
            const auto sampler = make(problem.plane, {}, 1);
            for (int frame = 0; frame < 200; ++frame) {
                sampler->update(problem.start, problem.goal,
                                frame < 100 ? std::span<const Hindrance>() : hindrances, 30);
            }
            const std::vector<Site>& sites = sampler->path().sites;
            QVERIFY(sampler->path().whole && sites.back().at == problem.goal.at);
            for (std::size_t i = 1; i < sites.size(); ++i) {
                QVERIFY(problem.plane.joins(sites[i - 1], sites[i]) &&
                        hindrances[0].distanceTo(sites[i].at) >= 1);
            }
            QVERIFY(std::ranges::max(sites, {}, [](const Site& site) { return site.at.y(); }).at.y() > 25.5);
        }
    }

    void nodesAreFreedBehindAnObstacleAndAPlanLeadsNearABlockedGoal() {
        const Problem problem = problems().front();
        const auto sampler = makeRtRrtStar(problem.plane, {}, 1);
        const std::array onGoal{Hindrance{problem.goal.at, problem.goal.at, 3}};
        for (int frame = 0; frame < 300; ++frame) {
            sampler->update(problem.start, problem.goal, onGoal, 30);
        }
        QVERIFY(!sampler->path().whole && std::ranges::any_of(sampler->links(), &Link::isBlocked));
        CHECK_NEAR((sampler->path().sites.back().at - problem.goal.at).norm(), 3.5, 0.5);
        sampler->update(problem.start, problem.goal, {}, 1);
        QVERIFY(sampler->path().whole && std::ranges::none_of(sampler->links(), &Link::isBlocked));
    }

    void theTreeStopsGrowing() {
        const Problem problem = problems().front();
        const auto sizeWith = [&](const Sampling& sampling) {
            const auto sampler = makeRtRrtStar(problem.plane, sampling, 1);
            sampler->update(problem.start, problem.goal, {}, 60'000);
            return sampler->sites().size();
        };
        QCOMPARE(sizeWith({.mostNodes = 200}), 200U);
        QVERIFY(sizeWith({}) < 2 / std::sqrt(3.0) * 30.7 * 30.7 / (0.7 * 0.7)); // the densest packing
    }

    void theTreeStaysSoundThroughRootMovesBlocksAndRewires() {
        QVERIFY(holds([](std::uint64_t seed, const std::vector<std::uint8_t>& moves) {
            const Problem problem = problems().at(seed % 3);
            const auto sampler = makeRtRrtStar(problem.plane, {.spacing = 1.5, .mostNodes = 150}, seed);
            RandomStream random(seed, "moves");
            Site mover = problem.start;
            Site goal = problem.goal;
            std::vector<Hindrance> hindrances;
            for (const std::uint8_t move : moves) {
                const Site place = problem.plane.anywhere(random);
                if (move % 4 == 0) {
                    mover = problem.plane.reach(mover, mover.at + (place.at - mover.at) / 4).value_or(mover);
                } else if (move % 4 == 1) {
                    goal = place;
                } else if (move % 4 == 2) {
                    hindrances.push_back(
                        {place.at, place.at + Vec2(2, 1), random.uniform(0.5, 4), move > 128 ? 7 : blocked});
                } else if (!hindrances.empty()) {
                    hindrances.erase(hindrances.begin());
                }
                sampler->update(mover, goal, hindrances, move / 4);
                RC_ASSERT(isSound(dynamic_cast<const TreeSampler&>(*sampler).tree(), problem.plane));
            }
        }));
    }

    void theGridFindsWhatLookingAtAllFinds() {
        const Plane plane(30);
        RandomStream random(1, "sites");
        SiteGrid grid(plane.bounds(), 1.4);
        std::vector<Node> near;
        for (int round = 0; round < 1000; ++round) {
            grid.add(plane.anywhere(random));
            const Site query{plane.anywhere(random).at * 1.2 - Vec2(3, 3)};
            const auto away = [&](Node node) { return (grid[node].at - query.at).norm(); };
            const auto all = std::views::iota(Node(0), grid.size());
            QCOMPARE(grid.nearest(query), std::ranges::min(all, {}, away));
            grid.near(query, 4, near);
            QCOMPARE(std::ssize(near),
                     std::ranges::count_if(all, [&](Node node) { return away(node) <= 4; }));
        }
    }
};

QTEST_APPLESS_MAIN(SamplersTest)
#include "samplers_test.moc"
