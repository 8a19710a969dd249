// tiltlab interaction: whether one factor's effect depends on another.
#include "core/analysis/interaction.h"

#include "app/command.h"
#include "app/console.h"

namespace tiltlab::app {
namespace {

struct InteractionArguments {
    RunChoice runs;
    InteractionOptions test;
    TableOutput output;
};

Exit run(const InteractionArguments& options) {
    const RunTable table = options.runs.read();
    const Titles titles = options.output.titlesFor(options.runs.paths(), table);
    options.output.write(interaction(table, selectRows(table, options.runs.filter), options.test, titles),
                         table, titles);
    return Exit::Success;
}

} // namespace

void addInteraction(Command program) {
    const auto options = std::make_shared<InteractionArguments>();
    Command command = program.subcommand(
        "interaction", "Test whether the effect of one column depends on another",
        "tiltlab interaction bridge.tiltlab --metric completed --by braking --across stage.gap");
    options->runs.declare(command);
    command.text("--metric", options->test.metric, "M",
                 "The metric; by default the first that ranks settings");
    command.required("--by", options->test.by, "COLUMN", "The column whose effect is in question");
    command.required("--across", options->test.across, "COLUMN", "The column on which that may depend");
    command.text("--baseline", options->test.baseline, "VALUE",
                 "The value of --by that the others are set against; by default its first");
    declareLevel(command, options->test.level);
    options->output.declare(command);
    command.onRun([options] { return run(*options); });
}

} // namespace tiltlab::app
