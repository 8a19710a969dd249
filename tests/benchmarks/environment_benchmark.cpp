// What a restore costs in frames, and how soon a simulation stops once it is cancelled.
#include "core/base/cancellation.h"
#include "core/base/random.h"
#include "tests/benchmarks/measure.h"
#include "tests/support/levels.h"
#include "tests/support/runs.h"
#include "tests/support/samples.h"

#include <algorithm>
#include <future>
#include <thread>

namespace environment_benchmark {

using namespace tiltlab;
using namespace tiltlab::test;

namespace {

/// Saves along a run. At each place it times a restore and ten steps against those steps in the unbroken run,
/// so that refilling any cache counts as the restore's.
double restoreInFrames(const Stage& stage, const RunSpec& spec) {
    constexpr int burst = 10;
    constexpr int rounds = 5;
    const std::unique_ptr<Run> run = stage.start(spec, nullptr);
    const auto stepBurst = [&] {
        int steps = 0;
        for (; steps < burst && !run->hasEnded(); ++steps) {
            run->step();
        }
        return steps;
    };
    double plain = 0;
    double restored = 0;
    int steps = 0;
    int places = 0;
    for (stepBurst(); !run->hasEnded() && places < 60; ++places) {
        const Snapshot snapshot = run->save();
        plain += secondsFor([&] { steps += stepBurst(); });
        std::vector<double> times(rounds);
        std::ranges::generate(times, [&] {
            return secondsFor([&] {
                run->restore(snapshot);
                stepBurst();
            });
        });
        restored += medianOf(times);
    }
    return places == 0 ? 0 : (restored - plain) / places / (plain / steps);
}

struct Worst {
    double value = 0;
    std::string where;
    std::vector<double> all;

    void offer(double measured, const std::string& label) {
        all.push_back(measured);
        where = measured > value ? label : where;
        value = std::max(value, measured);
    }

    void report(const std::string& what, double limit, const std::string& unit) const {
        test::report(fmt::format("{}, median of {}", what, all.size()), medianOf(all), limit, unit);
        test::report("  the most: " + where, value, limit, unit);
    }
};

void measureRestores() {
    Worst builtIn;
    for (const std::string& name : builtInStages()) {
        const LoadedStage loaded = loadStage(name, worlds());
        for (const AgentInfo& agent : loaded.world->info().agents) {
            if (agent.fileSuffix.empty() && agent.name != loaded.world->info().solver) {
                builtIn.offer(restoreInFrames(*loaded.stage, {agent.name}), name + ", " + agent.name);
            }
        }
    }
    builtIn.report("A restore, built-in stages", 20, "frames");
    Worst levels;
    for (const Level& level : levelsWithGoals()) {
        levels.offer(restoreInFrames(*loadStage(level.file, worlds()).stage, {"blend"}), level.label);
    }
    levels.report("A restore, Neverball levels", 20, "frames");
}

/// Milliseconds from a request to stop, `delay` seconds into a recorded run on a freshly loaded stage, to its
/// end. Nothing if the run is over by then.
std::optional<double> millisecondsToStop(const Stage& stage, const RunSpec& spec, double delay) {
    const std::stop_source source;
    std::future<void> running = std::async(std::launch::async, [&] {
        const CancellationScope scope(source.get_token());
        Recording recording;
        simulate(stage, spec, &recording);
    });
    if (running.wait_for(std::chrono::duration<double>(delay)) == std::future_status::ready) {
        return std::nullopt;
    }
    return 1000 * secondsFor([&] {
               source.request_stop();
               running.wait();
           });
}

void measureCancelling() {
    const Names planners{"grid", "navmesh", "corners", "rt_rrt_star", "prm"};
    RandomStream random(1, "delays");
    Worst worst;
    const auto measure = [&](const std::string& label, const LoadedStage& loaded, const RunSpec& spec,
                             double latest) {
        if (const auto time =
                millisecondsToStop(*loaded.stage, spec, latest * std::pow(random.uniform(0, 1), 2))) {
            worst.offer(*time, label);
        }
    };
    for (const Level& level : levelsWithGoals()) {
        const std::string& planner = planners[random.below(planners.size())];
        measure(level.label + ", " + planner, loadStage(level.file, worlds()),
                {"navigator", {{"planner", planner}, {"iterations", 3000.0}}}, 1);
    }
    worst.report("Cancelling, Neverball levels", 100, "ms");

    worst = {};
    std::string vast =
        "start = [0, 0, 0.4]\n[[goal]]\nposition = [240, 240, 0.4]\n" + boxAt({0, 0, -0.5}, {500, 500, 1});
    for (int pillar = 0; pillar < 400; ++pillar) {
        const double x = random.uniform(5, 230);
        vast += boxAt({x, random.uniform(5, 230), 1}, {3, 3, 2});
    }
    for (int trial = 0; trial < 30; ++trial) {
        const std::string& planner = planners[trial % planners.size()];
        measure(planner, stageOf(vast), {"navigator", {{"planner", planner}}}, 6);
    }
    worst.report("Cancelling, a floor of 500 by 500 m", 100, "ms");
}

} // namespace
} // namespace environment_benchmark

int main() try {
    environment_benchmark::measureRestores();
    environment_benchmark::measureCancelling();
} catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 1;
}
