// experiments/learned-weights.toml over ten seeds: each winner's score on fresh seeds.
#include "core/analysis/trials.h"
#include "core/base/system.h"
#include "core/experiment/experiment_file.h"
#include "core/study/study_reader.h"
#include "tests/benchmarks/measure.h"
#include "tests/support/folder.h"
#include "tests/support/samples.h"

#include <iostream>

using namespace tiltlab;
using namespace tiltlab::test;

int main() try {
    Experiment experiment = loadExperiment("learned-weights");
    std::vector<double> gains;
    fmt::print("seed  CMA-ES  random\n");
    for (experiment.seed = 1; experiment.seed <= 10; ++experiment.seed) {
        const Folder folder;
        const RunTable runs =
            StudyReader(sweepInto(folder / "s.tiltlab", experimentText(experiment), availableProcessors()))
                .runs();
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
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
