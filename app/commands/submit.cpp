// tiltlab submit: sweep on a Slurm cluster, and follow it there.
#include "app/console.h"
#include "app/sweeping.h"
#include "core/study/merge.h"
#include "core/sweep/submission.h"

#include <fmt/core.h>

#include <iostream>
#include <numeric>

namespace tiltlab::app {
namespace {

struct SubmitArguments {
    SweepSource source;
    std::string output;
    std::optional<std::int64_t> shards;
    JobOptions job;
    bool status = false;
    bool dryRun = false;
    bool nextGeneration = false;
};

void printStatus(const Submission& submission, const std::string& study) {
    const SubmissionStatus status = submission.status();
    const auto listed = [](const std::vector<std::int64_t>& shards) {
        return shards.empty() ? "none" : rangesText(shards);
    };
    std::string merge = status.mergeQueued ? "queued" : "not queued";
    if (status.merged) {
        merge = "done";
    }
    printFacts({{"runs", fmt::format("{} of {}", withThousands(status.runs), withThousands(status.planned))},
                {"finished shards", listed(status.finished)},
                {"in the queue", listed(status.queued) +
                                     (status.running > 0 ? fmt::format("; {} running", status.running) : "")},
                {"stopped", listed(status.stopped)},
                {"merge", merge}});
    if (!status.merged && (!status.stopped.empty() || !status.mergeQueued)) {
        std::cout << fmt::format("\nThe logs are in {}. This runs what is missing:\n  tiltlab submit -o {}\n",
                                 submission.folder().string(), shellWord(study));
    }
}

Exit run(SubmitArguments& options) {
    const std::string study = options.output.empty() && options.status ? options.source.name : options.output;
    if (study.empty()) {
        throw InputError("say which study, as in -o study.tiltlab");
    }
    const Submission submission(study, worlds());
    if (options.status) {
        printStatus(submission, study);
        return Exit::Success;
    }
    if (options.nextGeneration) {
        const Names jobs = submission.advance(options.job);
        std::cout << (jobs.empty() ? fmt::format("The search has ended, and {} is whole.\n", study)
                                   : fmt::format("The next generation has the jobs {}.\n", joined(jobs)));
        return Exit::Success;
    }
    const std::optional<std::int64_t> earlier = submission.shards();
    if (!earlier && (options.source.name.empty() || !options.shards)) {
        throw InputError(
            "a first submission needs an experiment and --shards, as in: tiltlab submit three-heuristics "
            "-o study.tiltlab --shards 20");
    }
    if (options.source.name.empty()) {
        options.source.name = submission.frozen().string();
    }
    const Plan plan = options.source.plan();
    const std::int64_t shards = options.shards ? *options.shards : *earlier;
    submission.check(plan, shards);
    std::ranges::for_each(plan.checkVariants(), warn);
    if (std::filesystem::exists(study)) {
        std::cout << fmt::format("Nothing is missing: {} has all {}.\n", study,
                                 counted(plan.runCount(), "run"));
        return Exit::Success;
    }
    if (options.dryRun) {
        SubmissionStatus first{.stopped = std::vector<std::int64_t>(shards),
                               .searches = !plan.searches().empty()};
        std::iota(first.stopped.begin(), first.stopped.end(), 1);
        std::cout << submission.describe(earlier ? submission.status() : first, shards, options.job);
        return Exit::Success;
    }
    submission.freeze(plan, shards);
    const SubmissionStatus status = submission.status();
    const Names jobs = submission.submit(status, options.job);
    if (!status.stopped.empty()) {
        std::cout << fmt::format("Job {} sweeps shard {} of {}.\n", jobs.front(), rangesText(status.stopped),
                                 shards);
    }
    std::cout << fmt::format(
        "Job {} merges the shards{} into {}.\n\n", jobs.back(),
        status.searches ? " and submits the next generation; the last one's job merges all" : "", study);
    const std::string toStop =
        status.searches ? fmt::format("scancel --name={0}-merge; scancel --name={0}", submission.jobName())
                        : "scancel " + joined(jobs, " ");
    printFacts({{"to follow them", "tiltlab submit --status -o " + shellWord(study)},
                {"to stop them", toStop},
                {"shards and logs", submission.folder().string()}});
    return Exit::Success;
}

} // namespace

void addSubmit(Command program) {
    const auto options = std::make_shared<SubmitArguments>();
    JobOptions& job = options->job;
    Command command =
        program.subcommand("submit", "Sweep on a Slurm cluster; again, to run what is missing",
                           "tiltlab submit three-heuristics -o study.tiltlab --shards 20 --time 0:30:00");
    command.text("EXPERIMENT", options->source.name, "",
                 "An experiment file or a built-in name; needed only the first time");
    command.text("-o,--output", options->output, "STUDY",
                 "The study to make, on a file system that the nodes share");
    command.integer("--shards", options->shards, 1, maxShards, "The number of tasks to split the runs among");
    declareOverrides(command, options->source);
    command.text("--partition", job.partition, "NAME", "Slurm's partition");
    command.text("--time", job.time, "H:MM:SS", "The time limit of each task");
    command.integer("--cpus", job.cpus, 1, 1024, "Processors, and so threads, for each task");
    command.integer("--max-parallel", job.maxParallel, 1, maxShards, "The most tasks that run at once");
    command.repeated("--sbatch-arg", job.sbatchArguments, "ARG",
                     "One more argument for sbatch, as in --sbatch-arg=--account=lab");
    command.flag("--dry-run", options->dryRun, "Only print the scripts and the commands");
    command.flag("--status", options->status, "Only say how far the submission has come");
    command.flag("--next-generation", options->nextGeneration,
                 "Merge a search's finished generation and submit the next, as its merge job does");
    command.onRun([options] { return run(*options); });
}

} // namespace tiltlab::app
