// tiltlab summary: outcomes, metrics and best settings, as tables.
#include "core/analysis/summary.h"

#include "app/console.h"

namespace tiltlab::app {
namespace {

struct SummaryArguments {
    RunChoice runs;
    SummaryOptions summary;
    TableOutput output;
};

Exit run(const SummaryArguments& options) {
    const RunTable table = options.runs.read();
    const Rows rows = selectRows(table, options.runs.filter);
    const std::vector<Table> tables = summarize(table, rows, options.summary);
    warn(rows.empty() ? "there are no runs to sum up" : "");
    options.output.write(tables);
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
    options->output.declare(command);
    command.onRun([options] { return run(*options); });
}

} // namespace tiltlab::app
