// Usage: agents_benchmark [levels]
// The cost of a script, of a crowd and of `lookahead`; or, with `levels`, how the navigator ends on each
// Neverball level.
#include "tests/benchmarks/measure.h"
#include "tests/support/levels.h"
#include "tests/support/runs.h"
#include "tests/support/samples.h"

#include <algorithm>
#include <iostream>

using namespace tiltlab;
using namespace tiltlab::test;

namespace {

void timeBattles() {
    constexpr int games = 2000;
    const LoadedStage meadow = loadStage("meadow", worlds());
    const std::map<std::string, Settings> kinds{
        {"a battle of three a side", {}},
        {"where both heed danger", {{"danger_weight", 1.0}, {"team2.danger_weight", 1.0}}},
        {"where one heeds danger", {{"danger_weight", 1.0}}}};
    for (const auto& kind : kinds) {
        const double seconds = secondsFor([&] {
            for (RunSpec spec{"state_machine", kind.second}; spec.seed < games; ++spec.seed) {
                simulate(*meadow.stage, spec);
            }
        });
        fmt::print("{:46}{:9.0f} games a second\n", kind.first, games / seconds);
    }
}

void compareScript() {
    const std::array stages{loadStage("plains", worlds()), loadStage("slopes", worlds())};
    const auto file =
        worlds().front()->loadAgentFile("script", "blend.lua", builtInFiles().at("scripts/blend.lua"));
    const auto secondsWith = [&](RunSpec spec) {
        return secondsFor([&] {
            for (int first = 0; first <= 10; ++first) {
                for (int second = 0; first + second <= 10; ++second) {
                    spec.settings = {
                        {"w1", first / 10.0}, {"w2", second / 10.0}, {"w3", (10 - first - second) / 10.0}};
                    std::ranges::for_each(stages,
                                          [&](const LoadedStage& loaded) { simulate(*loaded.stage, spec); });
                }
            }
        });
    };
    std::vector<double> ratios(5);
    std::ranges::generate(
        ratios, [&] { return secondsWith({.agent = "script", .file = file}) / secondsWith({"blend"}); });
    report("the blend in Lua, against the built-in one", medianOf(ratios), 5, "×");
}

/// Whole frames, physics and all, at one density.
double secondsABall(int balls) {
    const LoadedStage stage =
        stageOf(fmt::format("start = [90, 90, 0.4]\n[[goal]]\nposition = [0, 0, 9]\n[[ball]]\nposition = [0, "
                            "0, 0.4]\ncount = {}\nspacing = 1.5\n"
                            "set = {{ seek_weight = 0, edge_weight = 0, wall_weight = 0 }}\n{}",
                            balls, boxAt({0, 0, -0.5}, {200, 200, 1})));
    return secondsFor([&] { simulate(*stage.stage, {"straight", {{"tilt", 0.0}, {"max_frames", 120.0}}}); }) /
           balls;
}

void timeLookahead() {
    double slowest = HUGE_VAL;
    std::string where;
    for (const LoadedStage& loaded : loadStages(loadExperiment("look-ahead"), worlds())) {
        RunResult result;
        const double seconds = secondsFor([&] {
            result = simulate(*loaded.stage, {"lookahead", {{"start_jitter", 0.2}, {"control_noise", 0.3}}});
        });
        if (const double pace = std::get<double>(result.metrics.at("seconds")) / seconds; pace < slowest) {
            slowest = pace;
            where = loaded.stage->name();
        }
    }
    fmt::print("{:46}{:9.1f} times real time, on {}\n", "lookahead at its slowest", slowest, where);
}

void playLevels() {
    std::map<std::string, int> counts;
    for (const Level& level : levelsWithGoals()) {
        const Played run = playSeeds(loadStage(level.file, worlds()), {"navigator"}, 1).front();
        const std::string kind = level.standsStill ? "still" : "moving";
        const std::string outcome = run.result.outcome + (run.number("plans") == 0 ? " from the start" : "");
        fmt::print("{:32}{:8}{}\n", level.label, kind, outcome);
        ++counts[fmt::format("{:8}{}", kind, outcome)];
    }
    std::ranges::for_each(counts,
                          [](const auto& entry) { fmt::print("{:4}  {}\n", entry.second, entry.first); });
}

} // namespace

int main(int count, char** /*arguments*/) try {
    if (count > 1) {
        playLevels();
        return 0;
    }
    compareScript();
    timeBattles();
    timeLookahead();
    std::vector<double> ratios(7);
    std::ranges::generate(ratios, [] { return secondsABall(1000) / secondsABall(100); });
    report("separation: a ball among 1,000, against 100", medianOf(ratios), 1.5, "×");
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
