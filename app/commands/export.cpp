// tiltlab export: the runs as CSV.
#include "app/console.h"
#include "core/study/csv.h"

namespace tiltlab::app {
namespace {

struct ExportArguments {
    RunChoice runs;
    std::string output;
};

Exit run(const ExportArguments& options) {
    const RunTable table = options.runs.read(Hashes::Included);
    const Rows rows = selectRows(table, options.runs.filter);
    warn(rows.empty() ? "there are no runs to write" : "");
    writeOutput(options.output, [&](std::ostream& out) { writeRuns(out, table, rows); });
    return Exit::Success;
}

} // namespace

void addExport(Command program) {
    const auto options = std::make_shared<ExportArguments>();
    Command command = program.subcommand("export", "Write the runs as CSV, by number",
                                         "tiltlab export study.tiltlab --where stage=diamond -o diamond.csv");
    options->runs.declare(command);
    command.text("-o,--output", options->output, "F.csv", "The file to write, instead of standard output");
    command.onRun([options] { return run(*options); });
}

} // namespace tiltlab::app
