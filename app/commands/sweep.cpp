// tiltlab sweep: run an experiment into a study, or resume one.
#include "app/console.h"
#include "core/analysis/summary.h"
#include "core/sweep/estimate.h"

#include <fmt/core.h>

#include <iostream>

namespace tiltlab::app {
namespace {

struct Options {
    std::string source;
    std::string output;
    Names assignments;
    std::optional<std::int64_t> repeats;
    std::optional<std::int64_t> threads;
    bool force = false;
    bool dryRun = false;

    int threadCount() const { return static_cast<int>(threads.value_or(availableProcessors())); }
};

/// What is to be swept, and where to.
struct Job {
    Plan plan;
    Path study;
    bool resumes = false;
};

Plan planWithOverrides(const Options& options, const Worlds& worlds) {
    Experiment experiment = loadExperiment(options.source);
    std::vector<LoadedStage> stages = loadStages(experiment, worlds);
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

Job jobOf(const Options& options, const Worlds& worlds) {
    if (kindOf(options.source, worlds) == FileKind::Study) {
        const StudyReader study(options.source);
        if (!options.output.empty() || !options.assignments.empty() || options.repeats || options.force) {
            throw InputError("a study is resumed as it is, without -o, --set, --repeats or --force; "
                             "'tiltlab info STUDY --experiment' gives its experiment to change");
        }
        return {planToResume(study, worlds), options.source, true};
    }

    Plan plan = planWithOverrides(options, worlds);
    if (options.output.empty() && !options.dryRun) {
        throw InputError("say where the study goes, as in -o study.tiltlab");
    }
    if (std::error_code error; options.force || !std::filesystem::exists(options.output, error)) {
        return {std::move(plan), options.output};
    }
    try {
        Plan stored = planToResume(StudyReader(options.output), worlds);
        if (const std::optional<std::string> difference = stored.differenceFrom(plan)) {
            throw InputError({options.output},
                             "this is a study of another experiment: in it, " + *difference);
        }
        return {std::move(stored), options.output, true};
    } catch (const InputError& error) {
        throw InputError(error.place(),
                         error.cause() + "; choose another name, or replace the file with --force");
    }
}

void printDryRun(const Job& job, int threads) {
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

Progress sweep(const Job& job, int threads) {
    catchInterrupts();
    const auto study = job.resumes ? std::make_unique<StudyWriter>(job.study)
                                   : std::make_unique<StudyWriter>(job.study, job.plan);
    SweepControl control;
    Progress progress;
    {
        ProgressBar bar;
        progress =
            runSweep(job.plan, *study, control, {.threads = threads, .onProgress = [&](const Progress& now) {
                                                     bar.show(now);
                                                     if (interrupted()) {
                                                         control.cancel();
                                                     }
                                                 }});
    }
    warn(study->finish());
    return progress;
}

Exit run(const Options& options, const Worlds& worlds) {
    const Job job = jobOf(options, worlds);
    std::ranges::for_each(job.plan.warnings(), warn);
    if (options.dryRun) {
        printDryRun(job, options.threadCount());
        return Exit::Success;
    }

    if (const Progress progress = sweep(job, options.threadCount()); !progress.complete()) {
        std::cerr << fmt::format("tiltlab: interrupted with {} of {} stored; 'tiltlab sweep {}' resumes\n",
                                 withThousands(progress.done), counted(progress.total, "run"),
                                 job.study.string());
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
    command.required("EXPERIMENT", options->source, "",
                     "An experiment file, a built-in name, or a study to resume");
    command.text("-o,--output", options->output, "STUDY",
                 "The study to make, or to resume if it is of this experiment");
    command.repeated("--set", options->assignments, "NAME=VALUE", "Fix a parameter for every agent");
    command.integer("--repeats", options->repeats, 1, maxRuns, "Run each setting this often");
    command.integer("--threads", options->threads, 1, 1024,
                    "Worker threads; by default one for each processor");
    command.flag("--dry-run", options->dryRun,
                 "Only check the experiment, and count its runs, time and size");
    command.flag("--force", options->force, "Replace the file that is there");
    command.onRun([options, &worlds] { return run(*options, worlds); });
}

} // namespace tiltlab::app
