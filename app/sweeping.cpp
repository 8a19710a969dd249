#include "app/sweeping.h"

#include "app/console.h"
#include "app/interrupts.h"
#include "core/base/system.h"

#include <fmt/format.h>

#include <iostream>

namespace tiltlab::app {

void declareOverrides(Command& command, SweepSource& source) {
    command.repeated("--set", source.assignments, "NAME=VALUE", "Fix a parameter for every agent");
    command.integer("--repeats", source.repeats, 1, maxRuns, "Run each setting this often");
}

void SweepOutput::declare(Command& command) {
    command.text("-o,--output", output, "STUDY",
                 "The study to make, or to resume if it is of this experiment");
    command.integer("--threads", threads, 1, 1024, "Worker threads; by default one for each processor");
    command.flag("--force", force, "Replace the file that is there");
}

int SweepOutput::threadCount() const {
    return checkedThreads(threads);
}

SweepTarget SweepOutput::target() const {
    return {output, force, shard, {reuse.begin(), reuse.end()}};
}

Progress SweepOutput::run(const Sweep& sweep) const {
    std::ranges::for_each(sweep.warnings(), warn);
    SweepControl control;
    const CancelOnInterrupt interrupts(control);
    Progress progress = sweep.run(*sweep.open(), control, withProgressBar(threadCount()));
    warn(progress.warning);
    std::ranges::for_each(progress.remarks, warn);
    if (!progress.complete()) {
        std::cerr << fmt::format(
            "tiltlab: interrupted with {} of {} stored; this resumes: tiltlab sweep {}\n",
            withThousands(progress.done), counted(progress.total, "run"), shellWord(sweep.study().string()));
    }
    return progress;
}

} // namespace tiltlab::app
