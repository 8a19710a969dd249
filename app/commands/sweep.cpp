// tiltlab sweep: run an experiment into a study, or resume one.
#include "app/console.h"
#include "app/sweeping.h"
#include "core/analysis/summary.h"
#include "core/sweep/estimate.h"

#include <fmt/core.h>

#include <iostream>

namespace tiltlab::app {
namespace {

struct Options {
    std::string source;
    SweepTarget target;
    Names assignments;
    std::optional<std::int64_t> repeats;
    bool dryRun = false;
};

Plan withOverrides(Experiment experiment, std::vector<LoadedStage> stages, const Options& options) {
    if (!options.assignments.empty()) {
        for (const auto& [name, value] :
             parseAssignments(options.assignments, parametersOf(experiment, stages))) {
            experiment.fix(name, value, {"--set"});
        }
    }
    if (options.repeats) {
        experiment.repeats = *options.repeats;
        experiment.origin.places["repeats"] = {"--repeats"};
    }
    return {std::move(experiment), std::move(stages)};
}

Plan planOf(const Options& options, const Worlds& worlds) {
    if (kindOf(options.source, worlds) == FileKind::Study) {
        const Plan stored = StudyReader(options.source).plan(worlds);
        return withOverrides(stored.experiment(), stored.stages(), options);
    }
    const Experiment experiment = loadExperiment(options.source);
    return withOverrides(experiment, loadStages(experiment, worlds), options);
}

SweepJob jobOf(const Options& options, const Worlds& worlds) {
    const bool asItIs = options.target.output.empty() && options.assignments.empty() && !options.repeats;
    if (asItIs && kindOf(options.source, worlds) == FileKind::Study) {
        return {planToResume(StudyReader(options.source), worlds), options.source, true};
    }
    Plan plan = planOf(options, worlds);
    if (options.dryRun && options.target.output.empty()) {
        return {std::move(plan)};
    }
    return options.target.jobFor(std::move(plan), options.source, worlds);
}

void printDryRun(const SweepJob& job, int threads) {
    Table table{.columns = {column::stage, column::agent, "runs"}};
    for (const Block& block : job.plan.schema().blocks) {
        table.rows.push_back({block.stage, block.agent, static_cast<double>(block.runs)});
    }
    const Estimate estimate = estimateSweep(job.plan, threads).value_or(Estimate());
    table.title = fmt::format("{}: {}, about {} on {} and {} on disk", job.plan.experiment().name,
                              counted(job.plan.runCount(), "run"), durationText(estimate.seconds),
                              counted(threads, "thread"), sizeText(estimate.bytes));
    writeTables(std::cout, {table}, TableFormat::Text);
}

Exit run(const Options& options, const Worlds& worlds) {
    const SweepJob job = jobOf(options, worlds);
    if (options.dryRun) {
        std::ranges::for_each(job.plan.warnings(), warn);
        printDryRun(job, options.target.threadCount());
        return Exit::Success;
    }
    if (!options.target.sweep(job)) {
        return Exit::Interrupted;
    }
    const RunTable table = StudyReader(job.study).runs();
    std::cout << fmt::format("{}: {} in {}\n\n", job.plan.experiment().name, counted(table.size(), "run"),
                             job.study.string());
    writeTables(std::cout, summarize(table, table.allRows()), TableFormat::Text);
    return Exit::Success;
}

} // namespace

void addSweep(Command program, const Worlds& worlds) {
    const auto options = std::make_shared<Options>();
    Command command =
        program.subcommand("sweep", "Run an experiment into a study, or resume one, and print its summary",
                           "tiltlab sweep three-heuristics -o study.tiltlab");
    command.required(
        "EXPERIMENT", options->source, "",
        "An experiment file or a built-in name; or a study, to resume it, or with -o to sweep it anew");
    options->target.declare(command);
    command.repeated("--set", options->assignments, "NAME=VALUE", "Fix a parameter for every agent");
    command.integer("--repeats", options->repeats, 1, maxRuns, "Run each setting this often");

    command.flag("--dry-run", options->dryRun,
                 "Only check the experiment, and count its runs, time and size");

    command.onRun([options, &worlds] { return run(*options, worlds); });
}

} // namespace tiltlab::app
