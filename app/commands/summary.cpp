// tiltlab summary: outcomes, metrics and best settings, as tables.
#include "core/analysis/summary.h"

#include "app/console.h"

namespace tiltlab::app {
namespace {

struct Options {
    RunChoice runs;
    SummaryOptions summary;
    std::string format = "text";
    std::string output;
};

Exit run(const Options& options) {
    const RunTable table = options.runs.read();
    const Rows rows = selectRows(table, options.runs.filter);
    const std::vector<Table> tables = summarize(table, rows, options.summary);
    warn(rows.empty() ? "there are no runs to sum up" : "");
    writeOutput(options.output, [&](std::ostream& out) {
        writeTables(out, tables, chosen<TableFormat>(tableFormatNames(), options.format));
    });
    return Exit::Success;
}

} // namespace

void addSummary(Command program) {
    const auto options = std::make_shared<Options>();
    Command command =
        program.subcommand("summary", "Print outcomes, means, medians and best settings",
                           "tiltlab summary study.tiltlab --where agent=blend --format markdown");
    options->runs.declare(command);
    command.list("--by", options->summary.by, "COLUMN",
                 "Group by these, with commas between; by default stage,agent,outcome");
    command.list("--metric", options->summary.metrics, "M", "The metrics to sum up, with commas between");
    command.list("--rank", options->summary.rank, "M", "The metrics that decide the best setting, in order");
    command.choice("--format", options->format, tableFormatNames(), "How to print the tables");
    command.text("-o,--output", options->output, "F", "The file to write, instead of standard output");
    command.onRun([options] { return run(*options); });
}

} // namespace tiltlab::app
