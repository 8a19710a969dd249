// tiltlab retest: run the best settings again under noise, beside their neighbours.
#include "core/analysis/retest.h"

#include "app/console.h"
#include "app/sweeping.h"
#include "core/study/several_studies.h"

namespace tiltlab::app {
namespace {

struct RetestArguments {
    std::string study;
    RetestOptions retest;
    std::optional<std::int64_t> top;
    std::optional<std::int64_t> repeats;
    double level = 0.95;
    SweepOutput target;
    TableOutput tables;
};

Exit run(RetestArguments& options) {
    options.retest.top = options.top.value_or(options.retest.top);
    options.retest.repeats = options.repeats.value_or(options.retest.repeats);
    warn(StudyReader(options.study).caveat());
    const Sweep sweep = sweepOf(planRetest(StudyReader(options.study), worlds(), options.retest),
                                options.target.target(), options.study);
    if (!options.target.run(sweep).complete()) {
        return Exit::Interrupted;
    }
    const RunTable table = StudyReader(sweep.study()).runs();
    options.tables.write(retestTables(table, table.allRows(), options.level), table,
                         titlesOf({sweep.study()}));
    return Exit::Success;
}

} // namespace

void addRetest(Command program) {
    const auto options = std::make_shared<RetestArguments>();
    Command command = program.subcommand(
        "retest", "Run the best settings again under start jitter, beside their neighbours",
        "tiltlab retest study.tiltlab --where stage=diamond --top 10 --repeats 30 -o retest.tiltlab");
    command.required("STUDY", options->study, "", "The study");
    declareFilter(command, options->retest.filter);
    command.integer("--top", options->top, 1, 1000,
                    "How many settings of each agent on each stage; 10 by default");
    command.integer("--repeats", options->repeats, 2, maxRuns, "Run each setting this often; 30 by default");
    command.list("--rank", options->retest.rank, "M", "The metrics that decide the best setting, in order");
    command.repeated("--set", options->retest.assignments, "NAME=VALUE",
                     "Fix a parameter, such as start_jitter");
    declareLevel(command, options->level);
    options->target.declare(command);
    options->tables.declareFormat(command);
    command.onRun([options] { return run(*options); });
}

} // namespace tiltlab::app
