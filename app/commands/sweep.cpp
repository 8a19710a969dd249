// tiltlab sweep: run an experiment into a study, or resume one.
#include "app/console.h"
#include "app/sweeping.h"
#include "core/analysis/summary.h"
#include "core/sweep/estimate.h"

#include <fmt/core.h>

#include <iostream>

namespace tiltlab::app {
namespace {

struct SweepArguments {
    SweepSource source;
    SweepOutput target;
    bool dryRun = false;
    bool quiet = false;
};

Sweep prepare(const SweepArguments& options) {
    const SweepTarget target = options.target.target();
    const bool isResumed = options.source.isStudyAsItIs() && !target.shard;
    return options.dryRun && target.study.empty() && !isResumed ? Sweep(options.source.plan(), target)
                                                                : sweepOf(options.source, target);
}

void printDryRun(const Sweep& sweep, int threads, const std::optional<Shard>& shard) {
    Table table{.columns = {column::stage, column::agent, "runs"}};
    for (const Block& block : sweep.plan().schema().blocks) {
        table.rows.push_back({block.stage, block.agent, static_cast<double>(block.runs)});
    }
    Estimate estimate = estimateSweep(sweep.plan(), threads).value_or(Estimate());
    const std::int64_t known = sweep.countKnown();
    estimate.seconds *= 1 - static_cast<double>(known) / static_cast<double>(sweep.plan().runCount());
    warn(estimate.repeatsAreCopies
             ? "nothing in these runs is random, so every repeat is the same; add some noise"
             : "");
    table.title = fmt::format("{}: {}, about {} on {} and {} on disk", sweep.plan().experiment().name,
                              counted(sweep.plan().runCount(), "run"), durationText(estimate.seconds),
                              counted(threads, "thread"), sizeText(estimate.bytes));
    if (known > 0) {
        table.title += fmt::format("; {} can be reused", withThousands(known));
    }
    if (shard && sweep.plan().searches().empty()) {
        table.title += fmt::format("; shard {} has {} of them", shard->text(),
                                   withThousands(shard->size(sweep.plan().runCount())));
    }
    writeTables(std::cout, {table}, TableFormat::Text);
}

Exit run(const SweepArguments& options) {
    const Sweep sweep = prepare(options);
    if (options.dryRun) {
        std::ranges::for_each(sweep.warnings(), warn);
        printDryRun(sweep, options.target.threadCount(), options.target.shard);
        return Exit::Success;
    }
    const Progress progress = options.target.run(sweep);
    if (!progress.complete()) {
        return Exit::Interrupted;
    }
    const StudyReader study(sweep.study());
    const std::optional<Shard> shard = study.provenance().shard;
    std::cout << fmt::format("{}: {} in {}{}\n", sweep.plan().experiment().name,
                             counted(study.runCount(), "run"), sweep.study().string(),
                             shard ? fmt::format(", which is shard {}, on {}", shard->text(),
                                                 counted(options.target.threadCount(), "thread"))
                                   : "");
    if (!options.target.reuse.empty()) {
        std::cout << fmt::format("{} reused\n", counted(progress.reused, "run"));
    }
    if (!shard && !options.quiet) {
        writeTables(std::cout << '\n', summarize(study), TableFormat::Text);
    }
    return Exit::Success;
}

} // namespace

void addSweep(Command program) {
    const auto options = std::make_shared<SweepArguments>();
    Command command =
        program.subcommand("sweep", "Run an experiment into a study, or resume one, and print its summary",
                           "tiltlab sweep three-heuristics -o study.tiltlab");
    command.required(
        "EXPERIMENT", options->source.name, "",
        "An experiment file or a built-in name; or a study, to resume it, or with -o to sweep it anew");
    options->target.declare(command);
    declareOverrides(command, options->source);
    command.parsed(
        "--shard", "I/N", "Only part I of N, from 1; merge makes a study of the parts",
        [options](const std::string& text) { options->target.shard = readShard(text, {"--shard"}); });
    command.several("--reuse", options->target.reuse, "OLD",
                    "Take every run that these studies hold already, and simulate only the rest");
    command.flag("--quiet", options->quiet, "Leave out the summary");
    command.flag("--dry-run", options->dryRun,
                 "Only check the experiment, and count its runs, time and size");
    command.onRun([options] { return run(*options); });
}

} // namespace tiltlab::app
