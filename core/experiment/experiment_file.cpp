// Reads an experiment from TOML.
#include "core/experiment/experiment_file.h"

#include <fmt/core.h>

#include <algorithm>

namespace tiltlab {
namespace {

constexpr double anyNumber = 1e15;

void notePlaces(const TomlNode& node, Origin& origin) {
    origin.places[node.place().field] = node.place();
    if (node.isTable() || node.isList()) {
        for (const TomlNode& child : node.isTable() ? node.members() : node.items()) {
            notePlaces(child, origin);
        }
    }
}

const std::vector<TomlNode>& someItems(const TomlNode& list) {
    if (list.items().empty()) {
        list.fail(fmt::format("{} must not be empty", list.key()));
    }
    return list.items();
}

std::string optionalText(const TomlNode& table, std::string_view key) {
    const TomlNode* node = table.find(key);
    return node != nullptr ? node->text() : "";
}

StageChoice readStageChoice(const TomlNode& node) {
    if (!node.isTable()) {
        return {node.text()};
    }
    node.allowOnly({"file", "label"});
    return {node.require("file").text(), optionalText(node, "label")};
}

Axis readAxis(const TomlNode& node) {
    if (node.isTable()) {
        node.allowOnly({"from", "to", "step"});
        const auto part = [&](std::string_view key) {
            return node.require(key).number(-anyNumber, anyNumber);
        };
        return {node.key(), Range{part("from"), part("to"), part("step")}};
    }
    if (!node.isList()) {
        node.fail(fmt::format("sweep.{0} must be a list or {{ from, to, step }}; for one value write set.{0}",
                              node.key()));
    }
    std::vector<Value> values;
    for (const TomlNode& item : node.items()) {
        values.push_back(item.value());
    }
    return {node.key(), values};
}

std::vector<Axis> readSweep(const TomlNode& parent, std::string_view key) {
    std::vector<Axis> axes;
    if (const TomlNode* sweep = parent.find(key)) {
        std::ranges::transform(sweep->flattened({"from", "to", "step"}), std::back_inserter(axes), readAxis);
    }
    return axes;
}

Simplex readSimplex(const TomlNode& node) {
    node.allowOnly({"of", "step", "min", "max"});
    const auto bounds = [&](std::string_view key) {
        std::map<std::string, double> byWeight;
        if (const TomlNode* table = node.find(key)) {
            for (const TomlNode& bound : table->flattened()) {
                byWeight[bound.key()] = bound.number(0, 1);
            }
        }
        return byWeight;
    };
    return {node.require("of").texts(), node.require("step").number(0, 1), bounds("min"), bounds("max")};
}

ParameterBounds readBetween(const TomlNode& node) {
    if (node.isTable()) {
        node.allowOnly({"from", "to", "log"});
        return {node.require("from").number(-anyNumber, anyNumber),
                node.require("to").number(-anyNumber, anyNumber),
                node.find("log") != nullptr && node.require("log").boolean()};
    }
    if (!node.isList() || node.items().size() != 2) {
        node.fail(fmt::format("between.{} must be two numbers, as in [0.5, 2]", node.key()));
    }
    return {node.items()[0].number(-anyNumber, anyNumber), node.items()[1].number(-anyNumber, anyNumber)};
}

/// With several, `failure` is a table by metric.
std::vector<Objective> readObjectives(const TomlNode& node) {
    std::vector<Objective> objectives;
    Names metrics;
    for (const bool maximize : {false, true}) {
        const TomlNode* given = node.find(maximize ? "maximize" : "minimize");
        if (given == nullptr) {
            continue;
        }
        for (const std::string& metric : given->isList() ? given->texts() : Names{given->text()}) {
            objectives.push_back({metric, maximize});
            metrics.push_back(metric);
        }
    }
    if (objectives.empty()) {
        node.fail("a search needs either minimize or maximize, as in minimize = \"frames\"");
    }
    const TomlNode* failure = node.find("failure");
    if (failure == nullptr) {
        return objectives;
    }
    if (objectives.size() == 1) {
        objectives.front().failure = failure->number(-anyNumber, anyNumber);
        return objectives;
    }
    if (!failure->isTable()) {
        failure->fail(fmt::format("with several objectives, say whose failure this is, as in failure.{} = 30",
                                  metrics.front()));
    }
    for (const TomlNode& own : failure->flattened()) {
        const auto objective = std::ranges::find(objectives, own.key(), &Objective::metric);
        if (objective == objectives.end()) {
            own.fail(unknownName("objective", own.key(), metrics));
        }
        objective->failure = own.number(-anyNumber, anyNumber);
    }
    return objectives;
}

void readSearchKeys(const TomlNode& node, SearchSpec& search) {
    search.objectives = readObjectives(node);
    search.method = search.hasFront() ? SearchSpec::Method::Nsga2 : SearchSpec::Method::Cmaes;
    if (const TomlNode* front = node.find("front")) {
        if (!search.hasFront()) {
            front->fail("only a search with several objectives has a front");
        }
        search.front = front->integer(1, 1000);
    }
    if (const TomlNode* repeats = node.find("fresh_repeats")) {
        search.freshRepeats = repeats->integer(1, maxRuns);
    }
    search.distinct = node.find("distinct") == nullptr || node.require("distinct").boolean();
    search.freshSweep = readSweep(node, "fresh_sweep");
    if (const TomlNode* population = node.find("population")) {
        search.population = population->integer(5, 10'000); // pagmo takes no fewer
    }
}

SearchSpec readSearchSpec(const TomlNode& node, bool searches) {
    node.allowOnly(searches
                       ? Names{"method", "between", "simplex", "budget", "minimize", "maximize", "failure",
                               "fresh_repeats", "fresh_sweep", "population", "among", "distinct", "front"}
                       : Names{"method", "between", "simplex", "count", "among"});
    SearchSpec searchSpec;
    if (searches) {
        readSearchKeys(node, searchSpec);
    }
    searchSpec.count = node.require(searchSpec.countKey()).integer(1, maxRuns);
    if (const TomlNode* method = node.find("method")) {
        const std::string& name = method->choice(
            {SearchSpec::methodNames.begin(), SearchSpec::methodNames.end() - (searches ? 0 : 2)});
        searchSpec.method = static_cast<SearchSpec::Method>(std::ranges::find(SearchSpec::methodNames, name) -
                                                            SearchSpec::methodNames.begin());
    }
    if (const TomlNode* between = node.find("between")) {
        for (const TomlNode& side : between->flattened({"from", "to", "log"})) {
            searchSpec.between[side.key()] = readBetween(side);
        }
    }
    if (const TomlNode* among = node.find("among")) {
        for (const TomlNode& list : among->flattened()) {
            std::ranges::transform(someItems(list), std::back_inserter(searchSpec.among[list.key()]),
                                   &TomlNode::value);
        }
    }
    if (const TomlNode* simplex = node.find("simplex")) {
        searchSpec.simplex = simplex->texts();
    }
    return searchSpec;
}

AgentSetup readAgent(const TomlNode& node) {
    node.allowOnly({"kind", "file", "label", "stages", "set", "simplex", "points", "sweep", "sample",
                    "search", "episodes"});
    AgentSetup agent{.kind = node.require("kind").text(),
                     .label = optionalText(node, "label"),
                     .file = optionalText(node, "file")};
    if (const TomlNode* stages = node.find("stages")) {
        for (const TomlNode& stage : someItems(*stages)) {
            agent.stages.push_back(stage.text());
        }
    }
    if (const TomlNode* set = node.find("set")) {
        agent.set = readSettings(*set);
    }
    if (const TomlNode* simplex = node.find("simplex")) {
        agent.simplex = readSimplex(*simplex);
    }
    if (const TomlNode* points = node.find("points")) {
        for (const TomlNode& point : someItems(*points)) {
            agent.points.push_back(readSettings(point));
        }
    }
    if (const TomlNode* episodes = node.find("episodes")) {
        for (const TomlNode& episode : someItems(*episodes)) {
            agent.episodes.push_back(
                {static_cast<std::uint32_t>(episode.require("seed").integer(0, UINT32_MAX)),
                 readSettings(episode)});
            agent.episodes.back().set.erase("seed");
        }
    }
    agent.sweep = readSweep(node, "sweep");
    for (const bool searches : {false, true}) {
        if (const TomlNode* table = node.find(searches ? "search" : "sample")) {
            if (agent.searchSpec) {
                table->fail("an agent has either a sample or a search, not both");
            }
            agent.searchSpec = readSearchSpec(*table, searches);
        }
    }
    return agent;
}

} // namespace

Experiment readExperiment(const TomlNode& document, const Path& folder) {
    document.allowOnly({"name", "description", "author", "stages", "measures", "repeats", "first_repeat",
                        "seed", "tracks", "textures", "set", "sweep", "titles", "agent"});
    const std::string& file = document.place().file;
    const TomlNode* name = document.find("name");
    Experiment experiment{.name = name != nullptr ? name->text() : Path(file).stem().string(),
                          .description = optionalText(document, "description"),
                          .author = optionalText(document, "author"),
                          .sweep = readSweep(document, "sweep"),
                          .origin = {file, folder}};
    notePlaces(document, experiment.origin);

    for (const TomlNode& stage : document.require("stages").items()) {
        experiment.stages.push_back(readStageChoice(stage));
    }
    if (const TomlNode* measures = document.find("measures")) {
        experiment.measures = measures->texts();
    }
    if (const TomlNode* repeats = document.find("repeats")) {
        experiment.repeats = repeats->integer(1, maxRuns);
    }
    if (const TomlNode* first = document.find("first_repeat")) {
        experiment.firstRepeat = first->integer(1, maxRuns);
    }
    if (const TomlNode* seed = document.find("seed")) {
        experiment.seed = seed->integer(0, maxExperimentSeed);
    }
    if (const TomlNode* textures = document.find("textures")) {
        experiment.textures = textures->boolean();
    }
    if (const TomlNode* tracks = document.find("tracks")) {
        experiment.tracks = tracks->boolean();
    }
    if (const TomlNode* set = document.find("set")) {
        experiment.set = readSettings(*set);
    }
    if (const TomlNode* titles = document.find("titles")) {
        for (const TomlNode& title : titles->flattened()) {
            experiment.titles.given[title.key()] = title.text();
            experiment.origin.places["titles." + title.key()] = title.place();
        }
    }
    if (const TomlNode* agents = document.find("agent")) {
        for (const TomlNode& agent : agents->items()) {
            experiment.agents.push_back(readAgent(agent));
        }
    }
    return experiment;
}

} // namespace tiltlab
