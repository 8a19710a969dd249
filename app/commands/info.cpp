// tiltlab info: what a study, an experiment, a stage or a mesh holds.
#include "app/console.h"
#include "core/analysis/json.h"
#include "core/experiment/experiment_file.h"

#include <fmt/core.h>

#include <iostream>

namespace tiltlab::app {
namespace {

struct InfoArguments {
    std::string file;
    Names assignments;
    bool json = false;
    bool experiment = false;
};

/// The decimal that a float stands for: 0.4, and not 0.4000000059604645.
Json decimal(float number) {
    return toJson(parseValue(fmt::format("{}", number), ValueType::Number));
}

Json pointJson(Point point) {
    return {decimal(point.x), decimal(point.y), decimal(point.z)};
}

Json meshJson(const Mesh& mesh) {
    double total = 0;
    for (const Triangle& triangle : mesh) {
        total += area(triangle);
    }
    const Bounds bounds = boundsOf(mesh);
    return {{"triangles", mesh.size()},
            {"area", decimal(static_cast<float>(total))},
            {"min", mesh.empty() ? Json() : pointJson(bounds.min)},
            {"max", mesh.empty() ? Json() : pointJson(bounds.max)}};
}

void addGeometry(Json& json, const Geometry& geometry) {
    std::ranges::for_each(geometry.warnings, warn);
    if (geometry.start) {
        json["start"] = pointJson(*geometry.start);
        json["goals"] = Json::array();
    }
    for (const auto& [position, radius] : geometry.goals) {
        json["goals"].push_back({{"position", pointJson(position)}, {"radius", decimal(radius)}});
    }
    json["visible"] = meshJson(geometry.visible);
    json["solid"] = meshJson(geometry.solid);
}

void addSchema(Json& json, const Schema& schema) {
    json["stages"] = findNamed(schema.columns, column::stage)->levels;
    json["agents"] = findNamed(schema.columns, column::agent)->levels;
    json["parameters"] = schema.namesWith(Role::Parameter);
    json["metrics"] = schema.namesWith(Role::Metric);
}

Json studyInfo(const Path& file) {
    const StudyReader study(file);
    warn(study.caveat());
    const Provenance& made = study.provenance();
    if (study.schema().imported()) {
        Json json{{"type", "study"},
                  {"name", study.name()},
                  {"imported_from", made.source},
                  {"runs", study.runCount()}};
        addSchema(json, study.schema());
        json.update({{"format", made.format}, {"program", made.program}});
        return json;
    }
    const Experiment experiment = study.experiment();
    Json json{{"type", "study"},
              {"name", experiment.name},
              {"world", made.world},
              {"runs", study.runCount()},
              {"planned_runs", study.schema().plannedRuns()},
              {"repeats", experiment.repeats},
              {"seed", experiment.seed}};
    addSchema(json, study.schema());
    json.update({{"format", made.format},
                 {"program", made.program},
                 {"simulation_version", made.simulationVersion},
                 {"engine", made.engine}});
    if (made.shard) {
        json["shard"] = made.shard->text();
    }
    return json;
}

Json experimentInfo(const std::string& name) {
    const Plan plan = planExperiment(loadExperiment(name), worlds());
    std::ranges::for_each(plan.checkVariants(), warn);
    Json json{{"type", "experiment"},
              {"name", plan.experiment().name},
              {"world", plan.world().info().name},
              {"runs", plan.runCount()},
              {"repeats", plan.experiment().repeats},
              {"seed", plan.experiment().seed}};
    addSchema(json, plan.schema());
    return json;
}

Json stageInfo(const std::string& name, const Names& assignments) {
    const LoadedStage loaded = loadStage(name, worlds());
    const std::shared_ptr<const Stage> stage = variantOf(*loaded.stage, assignments);

    Json json{{"type", "stage"}, {"name", stage->name()}, {"world", loaded.world->info().name}};
    for (const Parameter& parameter : loaded.stage->parameters({})) {
        if (isStageVariable(parameter.name)) {
            json[parameter.name] =
                fmt::format("{}{}, {} by default", parameter.help.empty() ? "" : parameter.help + ": ",
                            parameter.accepted(), toText(parameter.byDefault));
        }
    }
    for (const auto& [key, text] : stage->facts()) {
        json[key] = text;
    }
    addGeometry(json, stage->geometry());
    return json;
}

Json meshInfo(const Path& file) {
    FileSource files(file.parent_path());
    Json json{{"type", "mesh"}};
    addGeometry(json, worldForMesh(file, worlds())->loadMesh(file.filename().string(), files));
    return json;
}

std::string plainText(const Json& json) {
    if (!json.is_structured()) {
        return json.is_string() ? json.get<std::string>() : json.dump();
    }
    Names parts;
    for (const auto& [key, item] : json.items()) {
        parts.push_back((json.is_object() ? key + " " : "") + plainText(item));
    }
    const bool isPoint = json.is_array() && !json.empty() && json.front().is_number();
    return isPoint ? "(" + joined(parts) + ")" : joined(parts);
}

Json infoOf(const std::string& file, const Names& assignments) {
    const FileKind kind = kindOf(file, worlds());
    if (kind != FileKind::Stage && !assignments.empty()) {
        throw InputError("--set is for the variables of a stage");
    }
    switch (kind) {
    case FileKind::Study:
        return studyInfo(file);
    case FileKind::Experiment:
        return experimentInfo(file);
    case FileKind::Stage:
        return stageInfo(file, assignments);
    default:
        return meshInfo(file);
    }
}

Exit run(const InfoArguments& options) {
    if (options.experiment) {
        std::cout << (kindOf(options.file, worlds()) == FileKind::Study
                          ? StudyReader(options.file).experimentText()
                          : experimentText(loadExperiment(options.file)));
        return Exit::Success;
    }
    const Json json = infoOf(options.file, options.assignments);
    std::vector<std::pair<std::string, std::string>> facts;
    for (const auto& [key, value] : json.items()) {
        facts.emplace_back(key, plainText(value));
    }
    if (options.json) {
        std::cout << jsonText(json);
    } else {
        printFacts(facts);
    }
    return Exit::Success;
}

} // namespace

void addInfo(Command program) {
    const auto options = std::make_shared<InfoArguments>();
    Command command = program.subcommand("info", "Say what a study, experiment, stage or mesh holds",
                                         "tiltlab info three-heuristics --experiment");
    command.required("FILE", options->file, "", "A file, or a built-in name");
    command.repeated("--set", options->assignments, "stage.NAME=VALUE", "For a stage, one of its variables");
    command.flag("--json", options->json, "Print one object");
    command.flag("--experiment", options->experiment, "Print the TOML of a study or an experiment instead");
    command.onRun([options] { return run(*options); });
}

} // namespace tiltlab::app
