// Cancelling a simulation where it spends its time. How soon it stops is a benchmark's matter.
#include "core/base/cancellation.h"
#include "core/base/lru_cache.h"
#include "core/rolling/script/sandbox.h"
#include "core/study/replay.h"
#include "tests/support/checks.h"
#include "tests/support/folder.h"
#include "tests/support/runs.h"
#include "tests/support/samples.h"
#include "tests/support/suite.h"

#include <future>
#include <thread>

namespace cancellation_test {

using namespace tiltlab;
using namespace tiltlab::test;

namespace {

bool isCancelledIn(const std::stop_token& token, const std::function<void()>& work) {
    const CancellationScope scope(token);
    try {
        work();
    } catch (const Cancelled&) {
        return true;
    }
    return false;
}

std::stop_token stopped() {
    const std::stop_source source;
    source.request_stop();
    return source.get_token();
}

} // namespace

class CancellationTest : public QObject {
    Q_OBJECT

private slots:
    void aRunStopsBetweenStepsAndCanGoOn() {
        for (const auto& [name, agent] :
             {std::pair("diamond", "blend"), std::pair("meadow", "state_machine")}) {
            const LoadedStage loaded = loadStage(name, worlds());
            const std::unique_ptr<Run> run = loaded.stage->start({agent}, nullptr);
            QVERIFY(isCancelledIn(stopped(), [&] { run->step(); }));
            while (run->step()) {
            }
            QCOMPARE(run->result().hash, simulate(*loaded.stage, {agent}).hash);
            QVERIFY(!simulate(*loaded.stage, {agent}, stopped()));
        }
    }

    /// The step would take hours, so it can only end by being stopped in its middle.
    void planningStopsMidwayAndLeavesTheStageAsItWas() {
        const LoadedStage loaded = loadStage("maze", worlds());
        const RunSpec slow{"navigator", {{"planner", "rt_rrt_star"}, {"iterations", 2e9}}};
        const std::unique_ptr<Run> run = loaded.stage->start(slow, nullptr);
        const Snapshot start = run->save();
        for (bool midway = false; !midway;) {
            std::jthread worker(
                [&](const std::stop_token& stop) { isCancelledIn(stop, [&] { run->step(); }); });
            QTest::qSleep(20);
            worker.request_stop();
            worker.join();
            midway = !refusalOf([&] { run->save(); }).empty();
        }
        CHECK_HOLDS(refusalOf([&] { run->step(); }), "interrupted in the middle of a step");
        run->restore(start);
        QVERIFY(run->step(ActionValues{0, 1}));
        QCOMPARE(simulate(*loaded.stage, {"navigator"}).hash,
                 simulate(*loadStage("maze", worlds()).stage, {"navigator"}).hash);
    }

    void aReplayStops() {
        const Folder folder;
        const StudyReader study(
            sweepInto(folder / "s.tiltlab", "stages = ['maze']\n[[agent]]\nkind = 'navigator'\n"));
        Replayer replayer(worlds());
        QVERIFY(isCancelledIn(stopped(), [&] { replayer.replay(study, 1); }));
        QCOMPARE(replayer.replay(study, 1).mismatch, "");
    }

    void aScriptStopsWithoutBeingBlamed() {
        const std::stop_source source;
        rolling::Sandbox sandbox(1);
        QVERIFY(isCancelledIn(source.get_token(), [&] {
            sandbox.enter([&](lua_State* lua) {
                sandbox.push(0, [&](lua_State*) { return source.request_stop() ? 0 : -1; });
                lua_setglobal(lua, "cancel");
                sandbox.run("cancel() while true do end");
            });
        }));
    }

    void waitingForAnotherThreadsCacheEntryStopsAndACancelledOneIsMadeAgain() {
        const LruCache<int, int> cache(4);
        std::promise<void> making;
        std::promise<void> release;
        std::future<bool> maker = std::async(std::launch::async, [&] {
            return isCancelledIn(stopped(), [&] {
                cache.get(1, [&] {
                    making.set_value();
                    release.get_future().wait();
                    cancellationPoint();
                    return 7;
                });
            });
        });
        making.get_future().wait();
        const bool waitStops = isCancelledIn(stopped(), [&] { cache.get(1, [] { return 8; }); });
        release.set_value();
        QVERIFY(maker.get() && waitStops);
        QCOMPARE(*cache.get(1, [] { return 9; }), 9);
        QCOMPARE(*cache.get(1, [] { return 10; }), 9);
    }
};

TILTLAB_TEST(CancellationTest)

} // namespace cancellation_test

#include "cancellation_test.moc"
