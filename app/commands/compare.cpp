// tiltlab compare: the difference between each pair of groups, and whether chance could explain it.
#include "core/analysis/compare.h"

#include "app/console.h"

namespace tiltlab::app {
namespace {

struct CompareArguments {
    RunChoice runs;
    CompareOptions compare;
    Names by;
    Names within;
    TableOutput output;
};

Exit run(CompareArguments& options) {
    options.compare.by = options.by.empty() ? options.compare.by : options.by;
    options.compare.within = columnsOrDefault(options.within);
    const RunTable table = options.runs.read();
    const Titles titles = options.output.titlesFor(options.runs.paths(), table);
    options.output.write({compare(table, selectRows(table, options.runs.filter), options.compare, titles)},
                         table, titles);
    return Exit::Success;
}

} // namespace

void addCompare(Command program) {
    const auto options = std::make_shared<CompareArguments>();
    Command command = program.subcommand(
        "compare", "Test the differences between agents, or between the values of any column",
        "tiltlab compare study.tiltlab --metric completed --by agent");
    options->runs.declare(command);
    command.text("--metric", options->compare.metric, "M",
                 "The metric; by default the first that ranks settings");
    command.list("--by", options->by, "COLUMN", "Compare the values of these; by default agent");
    command.list("--within", options->within, "COLUMN",
                 "Keep these apart, or 'none'; by default study, stage and agent");
    command.text("--baseline", options->compare.baseline, "VALUE",
                 "Compare each of the others with this one alone");
    declareLevel(command, options->compare.level);
    options->output.declare(command);
    command.onRun([options] { return run(*options); });
}

} // namespace tiltlab::app
