// tiltlab list: what is built in.
#include "app/console.h"
#include "core/analysis/json.h"
#include "core/experiment/agent_files.h"

#include <array>
#include <iostream>

namespace tiltlab::app {
namespace {

struct ListArguments {
    std::string what;
    bool json = false;
    TableOutput output;
};

Table agents() {
    Table table{"agents", "Agents", {"name", "world", "help"}};
    for (const World* world : worlds()) {
        for (const AgentInfo& agent : world->info().agents) {
            table.rows.push_back({agent.name, world->info().name, agent.help});
        }
    }
    return table;
}

Table stages() {
    Table table{"stages", "Stages", {"name", "world", "title"}};
    for (const std::string& name : builtInStages()) {
        const LoadedStage loaded = loadStage(name, worlds());
        table.rows.push_back({name, loaded.world->info().name, loaded.stage->name()});
    }
    return table;
}

Table levels() {
    Table table{"levels", "Other programs' levels that are installed", {"label", "file"}};
    for (const World* world : worlds()) {
        for (const auto& [file, label, set] : world->installedStages()) {
            table.rows.push_back({label, file});
        }
    }
    return table;
}

Table experiments() {
    Table table{"experiments", "Experiments", {"name", "runs", "title"}};
    for (const std::string& name : builtInExperiments()) {
        const Plan plan = planExperiment(loadExperiment(name), worlds());
        table.rows.push_back({name, static_cast<double>(plan.runCount()), plan.experiment().name});
    }
    return table;
}

std::vector<Value> parameterRow(const Parameter& parameter, const WorldInfo& world) {
    constexpr std::array typeNames{"number", "integer", "boolean", "text"};
    Names owners;
    for (const AgentInfo& agent : world.agents) {
        if (findNamed(agent.parameters, parameter.name) != nullptr) {
            owners.push_back(agent.name);
        }
    }
    const auto bound = [&](double number) { return parameter.isNumeric() ? Value(number) : Value(); };
    return {parameter.name,
            owners.empty() ? "all " + world.name : joined(owners),
            typeNames.at(static_cast<std::size_t>(parameter.type)),
            parameter.byDefault,
            bound(parameter.min),
            bound(parameter.max),
            parameter.unit,
            parameter.help};
}

Table parameters() {
    Table table{
        "parameters", "Parameters", {"name", "agents", "type", "default", "min", "max", "unit", "help"}};
    for (const World* world : worlds()) {
        Parameters all;
        for (const AgentInfo& agent : world->info().agents) {
            addNew(all, agent.parameters);
        }
        addNew(all, world->info().parameters);
        for (const Parameter& parameter : all) {
            table.rows.push_back(parameterRow(parameter, world->info()));
        }
    }
    return table;
}

Table metrics() {
    Table table{"metrics",
                "Metrics, of which a run has those of its stage and agent",
                {"name", "world", "unit", "help"}};
    for (const World* world : worlds()) {
        for (const Column& metric : builtInColumns(*world, worlds())) {
            if (metric.role == Role::Metric) {
                table.rows.push_back({metric.name, world->info().name, metric.unit, metric.help});
            }
        }
    }
    for (const std::string& name : builtInMeasures()) {
        const World& world = *worlds().front();
        const std::shared_ptr<const AgentFile> measure = world.loadMeasure(name, agentFileText({}, name));
        for (const Column& metric : measure->metrics) {
            table.rows.push_back({metric.name, world.info().name, metric.unit,
                                  "With the measure " + name + ": " + metric.help});
        }
    }
    return table;
}

Exit run(const ListArguments& options) {
    std::vector tables{agents(), stages(), experiments(), parameters()};
    if (options.what == "metrics") {
        tables = {metrics()};
    } else if (!options.what.empty()) {
        tables = {options.what == "levels" ? levels() : *findNamed(tables, options.what)};
    }
    if (options.json && !options.what.empty()) {
        std::cout << jsonText(toJson(tables.front()));
    } else if (options.json) {
        writeTables(std::cout, tables, TableFormat::Json);
    } else {
        options.output.write(tables);
    }
    return Exit::Success;
}

} // namespace

void addList(Command program) {
    const auto options = std::make_shared<ListArguments>();
    Command command = program.subcommand("list", "List what is built in", "tiltlab list parameters");
    command.choice("list", options->what,
                   {"agents", "stages", "experiments", "parameters", "metrics", "levels"}, "Only this list");
    options->output.declareFormat(command);
    command.flag("--json", options->json, "Print JSON");
    command.onRun([options] { return run(*options); });
}

} // namespace tiltlab::app
