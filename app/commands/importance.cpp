// tiltlab importance: which parameters matter for a metric.
#include "core/analysis/importance.h"

#include "app/console.h"

namespace tiltlab::app {
namespace {

struct ImportanceArguments {
    RunChoice runs;
    std::string metric;
    TableOutput output;
};

Exit run(const ImportanceArguments& options) {
    const RunTable table = options.runs.read();
    const Table ranking = importance(table, selectRows(table, options.runs.filter), options.metric);
    warn(ranking.rows.empty() ? "no parameter varies among these runs" : "");
    options.output.write({ranking}, table, options.output.titlesFor(options.runs.paths(), table));
    return Exit::Success;
}

} // namespace

void addImportance(Command program) {
    const auto options = std::make_shared<ImportanceArguments>();
    Command command = program.subcommand("importance", "Rank the parameters that matter for a metric",
                                         "tiltlab importance study.tiltlab --metric frames");
    options->runs.declare(command);
    command.text("--metric", options->metric, "M", "The metric; by default the first that ranks settings");
    options->output.declare(command);
    command.onRun([options] { return run(*options); });
}

} // namespace tiltlab::app
