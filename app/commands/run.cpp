// tiltlab run and solve: one run, outside any study.
#include "app/console.h"
#include "core/analysis/json.h"
#include "core/study/csv.h"
#include "core/world/controls_file.h"

#include <iostream>

namespace tiltlab::app {
namespace {

struct RunArguments {
    RunRequest request;
    std::optional<std::int64_t> seed;
    std::optional<std::int64_t> repeat;
    std::string trace;
    bool traceAll = false;
    std::string record;
    bool json = false;
};

void print(const Schema& schema, const Settings& row, bool asJson) {
    Json json;
    std::vector<std::pair<std::string, std::string>> facts;
    for (const Column& declared : schema.columns) {
        const Value& value = row.at(declared.name);
        json[declared.name] = toJson(value);
        const auto* number = std::get_if<double>(&value);
        const std::string text =
            number != nullptr && declared.role == Role::Metric ? rounded(*number) : toText(value);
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

Exit run(const RunArguments& options) {
    if (options.traceAll && options.trace.empty()) {
        throw InputError("--trace-all adds to a trace; say where that goes, as in --trace path.csv");
    }
    RunRequest request = options.request;
    request.seed = options.seed;
    request.repeat = options.repeat.value_or(1);
    const SingleRun single(request);
    std::ranges::for_each(single.plan().checkVariants(), warn);

    Recording recording;
    std::vector<ActionValues> controls;
    const std::unique_ptr<Run> run = single.start(options.trace.empty() ? nullptr : &recording);
    while (!run->hasEnded()) {
        run->step();
        if (!options.record.empty()) {
            std::ranges::move(run->lastActions(), std::back_inserter(controls));
        }
    }
    const RunResult result = run->result();
    warn(result.remark);
    if (!options.trace.empty()) {
        writeOutput(options.trace, [&](std::ostream& out) { writeTrace(out, recording, options.traceAll); });
    }
    if (!options.record.empty()) {
        writeOutput(options.record, [&](std::ostream& out) { writeControls(out, run->actions(), controls); });
    }
    if (options.trace != "-" && options.record != "-") {
        print(single.plan().schema(), single.row(result), options.json);
    }
    return Exit::Success;
}

void declareRun(Command command, const std::shared_ptr<RunArguments>& options) {
    command.required("STAGE", options->request.stage, "", "A stage file, or a built-in stage's name");
    command.repeated("--set", options->request.assignments, "NAME=VALUE",
                     "A parameter; see 'tiltlab list parameters'");
    command.repeated("--measure", options->request.measures, "FILE",
                     "A script that watches the run and adds metrics, or a built-in one's name");
    command.integer("--seed", options->seed, 0, UINT32_MAX, "The run's seed, as in a study's column 'seed'");
    command.integer("--repeat", options->repeat, 1, maxRuns,
                    "Without --seed, take that of this repeat of a sweep with seed 1");
    command.text("--trace", options->trace, "F.csv", "Write the position at every frame");
    command.flag("--trace-all", options->traceAll, "Add the controls and every logged series to the trace");
    command.text("--record", options->record, "F.csv",
                 "Write the controls, for --agent recorded --file F.csv");
    command.flag("--json", options->json, "Print one object, with the columns of a study");
    command.onRun([options] { return run(*options); });
}

} // namespace

void addRun(Command program) {
    const auto options = std::make_shared<RunArguments>();
    Command command =
        program.subcommand("run", "Simulate one run and print its result",
                           "tiltlab run diamond --agent blend --set w1=0.1 --set w2=0.9 --trace path.csv");
    command.required("--agent", options->request.agent, "KIND", "The agent; see 'tiltlab list agents'");
    command.text("--file", options->request.file, "FILE",
                 "The agent's script or controls, or a built-in example's name");
    declareRun(command, options);
}

void addSolve(Command program) {
    const auto options = std::make_shared<RunArguments>();
    options->request.agent = worlds().front()->info().solver;
    declareRun(program.subcommand("solve",
                                  "Search for a quick way through a stage, as 'run --agent solver' does",
                                  "tiltlab solve bridge --set hasten_frames=200000 --record way.csv"),
               options);
}

} // namespace tiltlab::app
