// tiltlab merge: make one study of shards.
#include "core/study/merge.h"

#include "app/console.h"

#include <fmt/core.h>

#include <iostream>

namespace tiltlab::app {
namespace {

struct MergeArguments {
    Names shards;
    std::string output;
    bool partial = false;
    bool force = false;
};

Exit run(const MergeArguments& options) {
    refuseToOverwrite(options.output, options.force, options.shards);
    const Merged merged = mergeStudies({options.shards.begin(), options.shards.end()}, options.output,
                                       worlds(), options.partial);
    warn(merged.missing);
    std::cout << fmt::format(
        "{} in {}{}\n", counted(merged.runs, "run"), options.output,
        merged.duplicates > 0 ? "; " + counted(merged.duplicates, "duplicate") + " taken once" : "");
    return Exit::Success;
}

} // namespace

void addMerge(Command program) {
    const auto options = std::make_shared<MergeArguments>();
    Command command = program.subcommand("merge", "Make one study of the shards of a sweep",
                                         "tiltlab merge shard-*.tiltlab -o study.tiltlab");
    command.required("SHARD", options->shards, "Studies of one experiment and one build");
    command.required("-o,--output", options->output, "STUDY", "The study to make");
    command.flag("--partial", options->partial,
                 "Merge although runs are missing; sweep STUDY then adds them");
    command.flag("--force", options->force, "Replace the file that is there");
    command.onRun([options] { return run(*options); });
}

} // namespace tiltlab::app
