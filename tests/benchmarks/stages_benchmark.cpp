// Usage: stages_benchmark
// A frame on Neverball's levels with many moving bodies, against the median of those with none. A floor of a
// million triangles against one of a thousand of the same size: loading, and the cost of a frame.
#include "tests/benchmarks/measure.h"
#include "tests/support/folder.h"
#include "tests/support/levels.h"
#include "tests/support/samples.h"

#include <iostream>

using namespace tiltlab;
using namespace tiltlab::test;

namespace {

/// Squares of 1 m, two triangles each, about the origin.
std::string floorOf(const Folder& folder, int side) {
    std::string obj;
    for (int corner = 0; corner < (side + 1) * (side + 1); ++corner) {
        obj += fmt::format("v {} {} 0\n", corner % (side + 1) - side / 2, corner / (side + 1) - side / 2);
    }
    for (int square = 0; square < side * side; ++square) {
        const int first = square + square / side + 1;
        obj += fmt::format("f {0} {1} {2}\nf {0} {2} {3}\n", first, first + 1, first + side + 2,
                           first + side + 1);
    }
    folder.write(fmt::format("{}.obj", side), obj);
    // The goal is out of reach, so the ball swings to and fro under it.
    return folder.write(
        fmt::format("{}.toml", side),
        fmt::format(
            "start = [-3, -2, 0.4]\n[[goal]]\nposition = [1, 3, 3]\n[[body]]\nmesh = '{}.obj'\nup = 'z'",
            side));
}

double microsecondsAFrame(const LoadedStage& loaded) {
    constexpr double frames = 50'000;
    return 1e6 / frames * secondsFor([&] {
               if (simulate(*loaded.stage,
                            {"blend", {{"w1", 0.8}, {"w2", 0.1}, {"w3", 0.1}, {"max_frames", frames}}})
                       .outcome != "timeout") {
                   throw std::runtime_error("the run ended early");
               }
           });
}

/// Of runs of the blend, each with its setting up.
double microsecondsAFrameOn(const Level& level) {
    const LoadedStage loaded = loadStage(level.file, worlds());
    double frames = 0;
    const double seconds = secondsFor([&] {
        for (RunSpec spec{"blend", {{"start_jitter", 0.1}, {"max_frames", 2000.0}}}; frames < 20'000;
             ++spec.seed) {
            frames += std::get<double>(simulate(*loaded.stage, spec).metrics.at("frames"));
        }
    });
    return 1e6 * seconds / frames;
}

void compareMovingBodies() {
    std::vector<double> still;
    std::vector<std::pair<Level, double>> moving;
    for (const Level& level : levelsWithGoals()) {
        if (level.movingSolids == 0) {
            still.push_back(microsecondsAFrameOn(level));
        } else if (level.movingSolids >= 40) {
            moving.emplace_back(level, microsecondsAFrameOn(level));
        }
    }
    for (const auto& [level, microseconds] : moving) {
        report(fmt::format("{} moving bodies on {}", level.movingSolids, level.label),
               microseconds / medianOf(still), 2, "×");
    }
}

} // namespace

int main() try {
    compareMovingBodies();
    const Folder folder;
    const LoadedStage small = loadStage(floorOf(folder, 23), worlds());
    const std::string file = floorOf(folder, 708);
    LoadedStage large;
    report("loading and checking 1,002,528 triangles", secondsFor([&] {
               large = loadStage(file, worlds());
               large.stage->warnings();
           }),
           5, "s");

    std::vector<double> ratios(7);
    std::ranges::generate(ratios, [&] { return microsecondsAFrame(large) / microsecondsAFrame(small); });
    report("a frame on them, against one on 1,058", medianOf(ratios), 2, "×");
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
