// The library as another program would use it.
#include "core/api/api.h"
#include "core/base/hash.h"
#include "tests/support/checks.h"
#include "tests/support/folder.h"
#include "tests/support/program.h"
#include "tests/support/suite.h"

#include <pthread.h>

#include <QLibrary>
#include <QScopeGuard>
#include <csignal>

namespace api_test {

using namespace tiltlab;
using namespace tiltlab::test;

namespace {

std::atomic<int> forks = 0;

std::vector<void (*)(int)> signalHandlers() {
    std::vector<void (*)(int)> handlers;
    for (int signal = 1; signal < SIGRTMIN; ++signal) {
        struct sigaction action{};
        sigaction(signal, nullptr, &action);
        handlers.push_back(action.sa_handler);
    }
    return handlers;
}

} // namespace

class ApiTest : public QObject {
    Q_OBJECT

    Folder folder_;
    std::string stage_ = folder_ / "own.toml";

private slots:
    void initTestCase() {
        writeFile(folder_ / "own.obj", "v -5 -5 0\nv 5 -5 0\nv 5 15 0\nv -5 15 0\nf 1 2 3 4\n");
        writeFile(
            stage_,
            "start = [0, 0, 0.4]\n[[goal]]\nposition = [0, 9, 0.4]\n[[body]]\nmesh = 'own.obj'\nup = 'z'\n");
    }

    void aSharedObjectSweepsAUsersMeshWithoutAForkOrASignalHandler() {
        writeFile(folder_ / "e.toml",
                  "stages = ['own.toml']\nrepeats = 6\n[[agent]]\nkind = 'blend'\n"
                  "search = { method = 'cmaes', between.w1 = [0.5, 1], minimize = 'frames', failure = "
                  "2000, budget = 60, fresh_repeats = 2 }\n");
        using SweepInModule = std::int64_t (*)(const char*, const char*, const char*);
        const auto sweep =
            reinterpret_cast<SweepInModule>(QLibrary::resolve(TILTLAB_MODULE, "sweepInModule"));
        QVERIFY(sweep != nullptr);
        const auto handlers = signalHandlers();
        pthread_atfork([] { ++forks; }, nullptr, nullptr);
        QCOMPARE(sweep(programPath().c_str(), (folder_ / "e.toml").c_str(), (folder_ / "s.tiltlab").c_str()),
                 62);
        QCOMPARE(forks.load(), 0);
        QVERIFY(signalHandlers() == handlers);
        CHECK_HOLDS(outputOf({"verify", folder_ / "s.tiltlab"}), "62 runs simulated again");
    }

    void builtInStagesNeedNoOtherProgram() {
        const auto putBack = qScopeGuard([] { setTiltlabProgram(programPath()); });
        setTiltlabProgram(folder_ / "missing");
        for (const std::string& name : builtInStages()) {
            QVERIFY(!loadStage(name, worlds()).stage->geometry().solid.empty());
        }
        QVERIFY_THROWS_EXCEPTION(std::system_error, loadStage(stage_, worlds()));
        setTiltlabProgram("false"); // it starts, and reads nothing: no fault of the mesh's
        QVERIFY_THROWS_EXCEPTION(std::runtime_error, refusalOf([&] { loadStage(stage_, worlds()); }));
    }

    void aMeshIsReadAlsoWhereChildrensStatusesAreIgnored() {
        const auto earlier = std::signal(SIGCHLD, SIG_IGN);
        const auto putBack = qScopeGuard([earlier] { std::signal(SIGCHLD, earlier); });
        QCOMPARE(loadStage(stage_, worlds()).stage->geometry().solid.size(), 2U);
    }

    void aSingleRunIsTheCommandsRun() {
        const SingleRun single({.stage = "diamond",
                                .agent = "blend",
                                .assignments = {"w2=0.5", "start_jitter=0.3"},
                                .repeat = 4});
        const std::unique_ptr<Run> run = single.start();
        while (run->step()) {
        }
        CHECK_HOLDS(outputOf({"run", "diamond", "--agent", "blend", "--set", "w2=0.5", "--set",
                              "start_jitter=0.3", "--repeat", "4"}),
                    toText(single.row(run->result()).at("hash")));
    }

    /// The example of docs/environment.md.
    void aCallerLooksAheadAndHandsBackToTheAgent() {
        const SingleRun single({.stage = "plains", .agent = "straight"});
        const std::unique_ptr<Run> run = single.start();
        const Snapshot start = run->save();
        std::map<double, Snapshot> byDistance;
        for (const double x : {-0.2, 0.1}) {
            run->restore(start);
            for (int frame = 0; frame < 60 && run->step(ActionValues{x, 1}); ++frame) {
            }
            const std::vector<double> seen = run->observe();
            byDistance.emplace(std::hypot(seen[15], seen[16]), run->save());
        }
        QCOMPARE(run->observations()[15].name, "goal_x");
        run->restore(byDistance.begin()->second);
        QCOMPARE(run->lastActions().front().front(), 0.1);
        while (run->step()) {
        }
        QCOMPARE(run->result().outcome, "goal");
    }

    void everyAgentReportsOnlyMetricsThatItDeclares() {
        for (const std::string& name : builtInStages()) {
            const LoadedStage loaded = loadStage(name, worlds());
            for (const AgentInfo& agent : loaded.world->info().agents) {
                const Names declared = namesOf(loaded.stage->resultColumns(agent.name).metrics);
                for (const auto& [metric, value] :
                     agent.fileSuffix.empty() ? loaded.stage->start({agent.name}, nullptr)->result().metrics
                                              : Metrics()) {
                    QVERIFY2(contains(declared, metric),
                             fmt::format("{} of {} on {}", metric, agent.name, name).c_str());
                }
            }
        }
    }
};

TILTLAB_TEST(ApiTest)

} // namespace api_test

#include "api_test.moc"
