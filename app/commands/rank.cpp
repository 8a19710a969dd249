// tiltlab rank: which agent is best over many stages.
#include "app/command.h"
#include "app/console.h"
#include "core/analysis/group.h"
#include "core/analysis/verdict.h"

namespace tiltlab::app {
namespace {

struct RankArguments {
    RunChoice runs;
    std::string metric;
    ScoreOptions scoring;
    Directions directions;
    double level = 0.95;
    TableOutput output;
    bool json = false;
};

Exit run(const RankArguments& options) {
    const RunTable table = options.runs.read();
    const Titles titles = options.output.titlesFor(options.runs.paths(), table);
    const Scores scores =
        scoresOf(table, selectRows(table, options.runs.filter), metricOrDefault(table, options.metric),
                 options.scoring, options.directions);
    options.output.write(verdictTables(table, scores, options.level, titles), table, titles);
    return Exit::Success;
}

} // namespace

void addRank(Command program) {
    const auto options = std::make_shared<RankArguments>();
    Command command =
        program.subcommand("rank", "Rank agents over many stages, and test each pair",
                           "tiltlab rank navigators.tiltlab --metric completed --by agent --over stage");
    options->runs.declare(command);
    command.text("--metric", options->metric, "M", "The metric; by default the first that ranks settings");
    declareScoring(command, options->scoring, options->directions);
    declareLevel(command, options->level);
    options->output.declare(command);
    command.flag("--json", options->json, "Print JSON");
    command.onRun([options] {
        options->output.format = options->json ? "json" : options->output.format;
        return run(*options);
    });
}

} // namespace tiltlab::app
