#include "tests/support/samples.h"

#include "core/charts/figure_spec.h"
#include "core/experiment/experiment_file.h"

#include <SQLiteCpp/Database.h>
#include <fmt/format.h>

namespace tiltlab::test {

std::string weightStudy(double step) {
    Experiment experiment = loadExperiment("three-heuristics");
    experiment.agents.front().simplex->step = step;
    return experimentText(experiment);
}

Names gridFigureKinds() {
    Names kinds = figureKindNames();
    std::erase_if(kinds, [](const std::string& kind) {
        return contains({"search", "ranking", "pairs", "profile"}, kind);
    });
    return kinds;
}

Plan planOf(const std::string& experiment) {
    return planExperiment(readExperiment(TomlNode::parse(experiment, "e.toml"), ""), worlds());
}

std::string sweepInto(const std::string& study, const std::string& experiment, int threads) {
    const Sweep sweep(planOf(experiment), {.study = study, .force = true});
    SweepControl control;
    sweep.run(*sweep.open(), control, {.threads = threads});
    return study;
}

void alter(const std::string& study, const std::string& sql) {
    SQLite::Database(study, SQLite::OPEN_READWRITE).exec(sql);
}

RunTable tableOf(const std::vector<MadeUpRun>& runs) {
    const auto identity = [](const char* name, ValueType type) { return Column{name, Role::Identity, type}; };
    RunTable table(
        {.columns = {identity(column::run, ValueType::Integer),
                     identity(column::stage, ValueType::Text),
                     identity(column::agent, ValueType::Text),
                     identity(column::repeat, ValueType::Integer),
                     identity(column::seed, ValueType::Integer),
                     {"x", Role::Parameter},
                     {"y", Role::Parameter},
                     {column::outcome, Role::Outcome, ValueType::Text},
                     {.name = "won", .better = Better::Higher, .rate = true, .headline = true},
                     {.name = "score", .better = Better::Lower, .onlyOnSuccess = true, .headline = true}},
         .outcomes = {{"win", true}, {"loss"}},
         .ranking = {"won", "score"}});
    for (double number = 1; const MadeUpRun& run : runs) {
        const std::vector<Value> row{number++,
                                     "s",
                                     run.agent,
                                     run.repeat,
                                     run.repeat,
                                     run.x,
                                     run.y,
                                     run.won ? "win" : "loss",
                                     run.won ? 1.0 : 0.0,
                                     numberOrMissing(run.score)};
        for (std::size_t i = 0; i < row.size(); ++i) {
            table.edit(i).append(table.edit(i).encode(row[i]));
        }
    }
    return table;
}

} // namespace tiltlab::test
