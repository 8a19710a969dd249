// tiltlab summary: outcomes, metrics and best settings, as tables.
#include "core/analysis/summary.h"

#include "app/console.h"

namespace tiltlab::app {
namespace {

struct SummaryArguments {
    RunChoice runs;
    SummaryOptions summary;
    double level = 0.95;
    TableOutput output;
};

Exit run(const SummaryArguments& options) {
    const RunTable table = options.runs.read();
    const Rows rows = selectRows(table, options.runs.filter);
    std::vector<Table> tables = summarize(table, rows, options.summary);
    if (contains(options.output.tables, "means")) {
        tables.push_back(meansTable(table, rows, options.summary, options.level));
    }
    warn(rows.empty() ? "there are no runs to sum up" : "");
    options.output.write(tables, table, options.output.titlesFor(options.runs.paths(), table));
    return Exit::Success;
}

} // namespace

void addSummary(Command program) {
    const auto options = std::make_shared<SummaryArguments>();
    Command command =
        program.subcommand("summary", "Print outcomes, means, medians and best settings",
                           "tiltlab summary study.tiltlab --where agent=blend --format markdown");
    options->runs.declare(command);
    command.list("--by", options->summary.by, "COLUMN",
                 "Group by these, with commas between; by default stage,agent,outcome");
    command.list("--metric", options->summary.metrics, "M", "The metrics to sum up, with commas between");
    command.list("--rank", options->summary.rank, "M", "The metrics that decide the best setting, in order");
    declareLevel(command, options->level);
    options->output.declare(command);
    command.onRun([options] { return run(*options); });
}

} // namespace tiltlab::app
