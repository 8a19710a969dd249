// The planners behind their interface, the links and crossings that they join islands by, and the controls.
#include "core/rolling/navigation/behaviour_tree.h"
#include "core/rolling/navigation/planner.h"
#include "core/rolling/navigation/stick_control.h"
#include "core/rolling/simulation/physics_scene.h"
#include "core/rolling/stage/stage_builder.h"
#include "tests/support/checks.h"
#include "tests/support/runs.h"
#include "tests/support/suite.h"

namespace planner_test {

using namespace tiltlab;
using namespace tiltlab::rolling;
using namespace tiltlab::test;

namespace {

StageLayout layoutOf(const std::string& bodies) {
    FileSource none("");
    return buildStage(
        readStageSpec(
            TomlNode::parse("start = [0, 0, 0.4]\n[[goal]]\nposition = [0, 24, 0.4]\n" + bodies, "s.toml"),
            {}),
        none);
}

/// Two floors with a gap that begins 10 m ahead.
std::string gapOf(double width, double drop = 0) {
    return boxAt({0, 4, -0.5}, {8, 12, 1}) + boxAt({0, 20 + width / 2, -0.5 - drop}, {8, 20 - width, 1});
}

std::shared_ptr<const GlobalPlan> planOn(const StageAssets& assets, const Settings& settings = {},
                                         const Blacklist& blacklist = {}) {
    const auto context = std::make_shared<NavContext>(assets, std::make_shared<Settings>(settings));
    const NavNode start =
        context->navData().locate(toVector(assets.layout.start), StageState(assets.layout), 1);
    return makePlanner(context, 1)->plan(start, assets.layout.goals, blacklist);
}

} // namespace

class PlannerTest : public QObject {
    Q_OBJECT

private slots:
    void everyPlannerThatPlansAheadGoesStraightOverOpenGround() {
        const StageAssets assets(layoutOf(boxAt({0, 12, -0.5}, {12, 30, 1}) +
                                          "[[waypoint]]\nname = 'a'\nposition = [0, 12, 0.4]\n"));
        for (const std::string planner : {"grid", "navmesh", "corners", "waypoints"}) {
            const std::shared_ptr<const GlobalPlan> plan = planOn(assets, {{"planner", planner}});
            QCOMPARE(plan->legs.size(), 1U);
            CHECK_NEAR(plan->length(), 24, 0.01);
            QVERIFY(planOn(assets, {{"planner", planner}}) == plan); // from the cache
        }
    }

    void aRealTimePlannerLeavesStillGroundToItsLiveLeg() {
        const StageAssets assets(layoutOf(gapOf(1.5)));
        QCOMPARE(joined(realTimePlannerNames()), "rt_rrt_star, prm, rrt, rrt_star");
        for (const std::string& name : realTimePlannerNames()) {
            const Settings settings{{"planner", name}};
            const std::shared_ptr<const GlobalPlan> plan = planOn(assets, settings);
            QCOMPARE(plan->legs.size(), 2U);
            QCOMPARE(plan->legs.front().route.size(), 1U);
            QVERIFY(makePlanner(std::make_shared<NavContext>(assets, std::make_shared<Settings>(settings)), 1)
                        ->liveLeg(plan->legs.front()) != nullptr);
        }
    }

    /// A roller that leaves level ground only falls, and a hop of 5 m/s lasts about a second.
    void aGapIsLinkedOnlyIfTheBallCanGetOver() {
        const StageAssets assets(layoutOf(gapOf(6)));
        QVERIFY(planOn(assets)->legs.empty());
        const std::shared_ptr<const GlobalPlan> plan = planOn(assets, {{"class", "jumper"}});
        QCOMPARE(plan->legs.size(), 2U);
        const auto& link = std::get<OffMeshLink>(plan->legs.front().exit);
        QVERIFY(link.means == OffMeshLink::Means::Lift && link.target.y() > 16);
        CHECK_NEAR(link.brink.y(), 10, 0.3);
        QVERIFY(link.speed * 1.2 + 9.81 * 0.5 * 1.2 * 1.2 / 2 > 6);
    }

    void aBlacklistedLinkIsNotPlannedAgain() {
        const StageAssets assets(layoutOf(gapOf(1.5)));
        const Node landing = std::get<OffMeshLink>(planOn(assets)->legs.at(0).exit).landing;
        QVERIFY(std::get<OffMeshLink>(planOn(assets, {}, {.failedExits = {{0, landing}}})->legs.at(0).exit)
                    .landing != landing);
    }

    void aFerryIsALayerWithACrossingAtEachShore() {
        const StageAssets assets(
            layoutOf(gapOf(10) +
                     boxAt({0, 11.5, -0.5}, {3, 3, 1},
                           "path = [{ offset = [0, 0, 0], seconds = 2 }, { offset = [0, 0, 0], seconds = 3 "
                           "}, { offset = [0, 7, 0], seconds = 2 }, { offset = [0, 7, 0], seconds = 3 }]")));
        const std::shared_ptr<const GlobalPlan> plan = planOn(assets);
        QCOMPARE(plan->legs.size(), 3U);
        QCOMPARE(plan->legs[1].layer, 1);
        QVERIFY(std::holds_alternative<Crossing>(plan->legs[0].exit) &&
                std::holds_alternative<Crossing>(plan->legs[1].exit));
        CHECK_NEAR(plan->legs[0].route.back().position.y(), 9, 1);
        CHECK_NEAR(plan->legs[2].route.front().position.y(), 21, 1);
    }

    void theStickForAnAccelerationGivesItOnASlopeToo() {
        const Settings settings{{"linear_damping", 0.0}, {"angular_damping", 0.0}};
        const StageAssets assets(layoutOf(boxAt({0, 0, -0.51}, {60, 60, 1}, "rotation = [8, 0, 0]")));
        PhysicsScene scene(assets, settings, assets.layout.start);
        const auto velocityAfter = [&](int frames) {
            for (; frames > 0; --frames) {
                scene.steer(0, {stickFor(BallParams(settings), scene.ball(), {1, 0.5},
                                         scene.ball().groundNormal.head<2>())});
                scene.step();
            }
            return scene.ball().velocity;
        };
        const Vec3 before = velocityAfter(60);
        const Vec3 gained = velocityAfter(60) - before;
        CHECK_NEAR(gained.x(), 1, 0.05);
        CHECK_NEAR(gained.y(), 0.5, 0.1);
    }

    void aBehaviourTreeRunsItsMostUrgentBranchAndNamesIt() {
        using Tree = BehaviourTree<int>;
        const auto running = [](int& ticks) {
            ++ticks;
            return TickStatus::Running;
        };
        const Tree tree = Tree::selector(
            {}, {Tree::sequence("Urgent", {Tree::condition([](int& ticks) { return ticks == 1; }),
                                           Tree::action("Act", running)}),
                 Tree::action("Idle", running)});
        Names active(3);
        int ticks = 0;
        for (std::string& name : active) {
            QVERIFY(tree.tick(ticks, &name) == TickStatus::Running);
        }
        QCOMPARE(joined(active), "Idle, Urgent › Act, Idle");
        QCOMPARE(ticks, 3);
    }
};

TILTLAB_TEST(PlannerTest)

} // namespace planner_test

#include "planner_test.moc"
