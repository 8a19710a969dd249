// tiltlab run: one run, outside any study.
#include "app/console.h"
#include "core/analysis/json.h"
#include "core/study/csv.h"

#include <iostream>

namespace tiltlab::app {
namespace {

struct Options {
    std::string stage;
    std::string agent;
    std::string file;
    Names assignments;
    std::optional<std::int64_t> seed;
    std::optional<std::int64_t> repeat;
    std::string trace;
    bool json = false;
};

void print(const Schema& schema, const std::vector<Value>& row, bool asJson) {
    Json json;
    std::vector<std::pair<std::string, std::string>> facts;
    for (std::size_t i = 0; i < row.size(); ++i) {
        const Column& declared = schema.columns[i];
        json[declared.name] = toJson(row[i]);
        const auto* number = std::get_if<double>(&row[i]);
        const std::string text =
            number != nullptr && declared.role == Role::Metric ? rounded(*number) : toText(row[i]);
        if (declared.name != column::run) {
            facts.emplace_back(declared.name,
                               text.empty() || declared.unit.empty() ? text : text + " " + declared.unit);
        }
    }
    if (asJson) {
        std::cout << jsonText(json);
    } else {
        printFacts(facts);
    }
}

Exit run(const Options& options, const Worlds& worlds) {
    const LoadedStage stage = loadStage(options.stage, worlds);
    Experiment experiment{.stages = {{options.stage}},
                          .repeats = options.repeat.value_or(1),
                          .agents = {{.kind = options.agent, .file = options.file}},
                          .origin = {.places = {{"agent.0.file", {"--file"}}}}};
    experiment.set = parseAssignments(options.assignments, parametersOf(experiment, {stage}));
    const Plan plan(experiment, {stage});
    std::ranges::for_each(plan.warnings(), warn);

    PlannedRun planned = plan.run(plan.runCount());
    planned.spec.seed = static_cast<std::uint32_t>(options.seed.value_or(planned.spec.seed));
    Recording recording;
    const RunResult result =
        simulate(*planned.stage, planned.spec, options.trace.empty() ? nullptr : &recording);
    if (!result.remark.empty()) {
        warn(result.remark);
    }
    if (!options.trace.empty()) {
        writeOutput(options.trace, [&](std::ostream& out) { writeTrace(out, recording); });
    }
    if (options.trace != "-") {
        print(plan.schema(), plan.row(planned, result), options.json);
    }
    return Exit::Success;
}

} // namespace

void addRun(Command program, const Worlds& worlds) {
    const auto options = std::make_shared<Options>();
    Command command =
        program.subcommand("run", "Simulate one run and print its result",
                           "tiltlab run diamond --agent blend --set w1=0.1 --set w2=0.9 --trace path.csv");
    command.required("STAGE", options->stage, "", "A stage file, or a built-in stage's name");
    command.required("--agent", options->agent, "KIND", "The agent; see 'tiltlab list agents'");
    command.text("--file", options->file, "F.lua", "The agent's file, or a built-in example's name");
    command.repeated("--set", options->assignments, "NAME=VALUE",
                     "A parameter; see 'tiltlab list parameters'");
    command.integer("--seed", options->seed, 0, UINT32_MAX, "The run's seed, as in a study's column 'seed'");
    command.integer("--repeat", options->repeat, 1, maxRuns,
                    "Without --seed, take that of this repeat of a sweep with seed 1");
    command.text("--trace", options->trace, "F.csv", "Write the position at every frame");
    command.flag("--json", options->json, "Print one object, with the columns of a study");
    command.onRun([options, &worlds] { return run(*options, worlds); });
}

} // namespace tiltlab::app
