// Usage: solver_benchmark [all|even|odd|PATTERN] [NAME=VALUE...]
// The solver on each of Neverball's levels that has a goal. It was developed on the even ones, counted from
// 0. A finish counts if its controls, played in a fresh run without the solver, give the same hash.
#include "core/api/api.h"
#include "core/base/parallel.h"
#include "core/base/text.h"
#include "tests/benchmarks/measure.h"
#include "tests/support/levels.h"

#include <algorithm>
#include <iostream>
#include <iterator>
#include <mutex>
#include <regex>

using namespace tiltlab;
using namespace tiltlab::test;

namespace {

bool playsAgain(const SingleRun& single, const std::vector<ActionValues>& controls, std::uint64_t hash) {
    const std::unique_ptr<Run> run = single.start();
    for (const ActionValues& action : controls) {
        run->step(action);
    }
    return run->result().outcome == "goal" && run->result().hash == hash;
}

} // namespace

int main(int argc, char** argv) try {
    const Names arguments(argv + 1, argv + argc);
    const std::string which = arguments.empty() ? "all" : arguments.front();
    const Names assignments(arguments.begin() + (arguments.empty() ? 0 : 1), arguments.end());
    std::vector<std::pair<Level, std::string>> levels;
    for (const Level& level : levelsWithGoals()) {
        levels.emplace_back(level, levels.size() % 2 == 0 ? "even" : "odd");
    }
    std::erase_if(levels, [&](const auto& level) {
        return which != "all" && which != level.second &&
               !std::regex_search(level.first.label, std::regex(which));
    });

    std::mutex printing;
    std::map<std::string, std::pair<int, int>> finished;
    inParallel(availableProcessors(), std::ssize(levels), [&](std::int64_t index) {
        const auto& [level, half] = levels[index];
        Names all{"hasten_frames=0"};
        all.insert(all.end(), assignments.begin(), assignments.end());
        const SingleRun single({.stage = level.file, .agent = "solver", .assignments = all});
        const std::unique_ptr<Run> run = single.start();
        std::vector<ActionValues> controls;
        const double seconds = secondsFor([&] {
            while (!run->hasEnded()) {
                run->step();
                std::ranges::move(run->lastActions(), std::back_inserter(controls));
            }
        });
        RunResult result = run->result();
        if (result.outcome == "goal" && !playsAgain(single, controls, result.hash)) {
            result.outcome = "differs";
        }

        const std::scoped_lock turn(printing);
        finished[half].first += result.outcome == "goal" ? 1 : 0;
        ++finished[half].second;
        std::cout << fmt::format("{:<26} {:<4} {:<9} {:>6} frames {:>9} simulated {:>5.1f} s {:>5.1f} m  {}",
                                 level.label, half, result.outcome, toText(result.metrics["frames"]),
                                 toText(result.metrics["simulated_frames"]), seconds,
                                 std::get<double>(result.metrics["closest"]), result.remark.substr(0, 50))
                  << '\n'
                  << std::flush;
        return true;
    });
    for (const auto& [half, count] : finished) {
        fmt::print("{}: {} of {} finished\n", half, count.first, count.second);
    }
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
