// Usage: search_benchmark [fronts|winners]
// Searches against random trials, over ten seeds: the hypervolumes of speed-and-safety, and the scores of
// learned-weights' winners.
#include "core/analysis/hypervolume.h"
#include "core/base/system.h"
#include "core/experiment/experiment_file.h"
#include "core/study/study_reader.h"
#include "tests/benchmarks/measure.h"
#include "tests/support/folder.h"
#include "tests/support/samples.h"

#include <iostream>

using namespace tiltlab;
using namespace tiltlab::test;

namespace {

RunTable sweptRuns(const Experiment& experiment) {
    const Folder folder;
    return StudyReader(sweepInto(folder / "s.tiltlab", experimentText(experiment), availableProcessors()))
        .runs();
}

void compareWinners() {
    Experiment experiment = loadExperiment("learned-weights");
    std::vector<double> gains;
    fmt::print("seed  CMA-ES  random\n");
    for (experiment.seed = 1; experiment.seed <= 10; ++experiment.seed) {
        const RunTable runs = sweptRuns(experiment);
        const Table winners = winnersTable(runs, runs.allRows(), 0);
        const auto scoreOf = [&](std::size_t agent) {
            return std::get<double>(winners.rows.at(agent).end()[-4]);
        };
        fmt::print("{:4} {:7.0f} {:7.0f}\n", experiment.seed, scoreOf(0), scoreOf(1));
        gains.push_back(scoreOf(1) - scoreOf(0));
    }
    const Interval interval = estimate({gains}, Statistic::Mean, 0.95).interval;
    fmt::print("CMA-ES is better on {} of 10, by {:.0f} frames on average ({:.0f} to {:.0f})\n",
               std::ranges::count_if(gains, [](double gain) { return gain > 0; }), mean(gains), interval.low,
               interval.high);
}

void compareFronts() {
    Experiment experiment = loadExperiment("speed-and-safety");
    for (AgentSetup& agent : experiment.agents) {
        agent.searchSpec->front = agent.searchSpec->freshRepeats = 1;
    } // hypervolumes are of the trials alone
    int wins = 0;
    fmt::print("seed  NSGA-II  random\n");
    for (experiment.seed = 1; experiment.seed <= 10; ++experiment.seed) {
        const RunTable runs = sweptRuns(experiment);
        const Table volumes = hypervolumeTable(runs, runs.allRows());
        const auto volumeOf = [&](std::size_t agent) {
            return std::get<double>(volumes.rows.at(agent).back());
        };
        fmt::print("{:4} {:8.3f} {:7.3f}\n", experiment.seed, volumeOf(0), volumeOf(1));
        wins += volumeOf(0) > volumeOf(1) ? 1 : 0;
    }
    fmt::print("NSGA-II has the greater hypervolume on {} of 10\n", wins);
}

} // namespace

int main(int count, char** arguments) try {
    const std::string only = count > 1 ? arguments[1] : "";
    if (only != "winners") {
        compareFronts();
    }
    if (only != "fronts") {
        compareWinners();
    }
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
