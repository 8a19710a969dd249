#include "core/study/format.h"

#include "core/experiment/experiment.h"

#include <nlohmann/json.hpp>

namespace tiltlab {

using Json = nlohmann::json;

// The macros are nlohmann's, and so are the C arrays that they expand to.
// NOLINTBEGIN
NLOHMANN_JSON_SERIALIZE_ENUM(ValueType, {{ValueType::Number, "number"},
                                         {ValueType::Integer, "integer"},
                                         {ValueType::Boolean, "boolean"},
                                         {ValueType::Text, "text"}})
NLOHMANN_JSON_SERIALIZE_ENUM(Role, {{Role::Identity, "identity"},
                                    {Role::Parameter, "parameter"},
                                    {Role::Outcome, "outcome"},
                                    {Role::Metric, "metric"},
                                    {Role::Hash, "hash"}})
NLOHMANN_JSON_SERIALIZE_ENUM(Better, {{Better::Neither, "neither"},
                                      {Better::Lower, "lower"},
                                      {Better::Higher, "higher"}})
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Column, name, role, type, unit, help, better, rate,
                                                onlyOnSuccess, headline, levels, title)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Outcome, name, success)
// NOLINTEND

namespace {

Json blockJson(const Block& block) {
    Json values = Json::object();
    for (const auto& [name, value] : block.values) {
        if (const auto* number = std::get_if<double>(&value)) {
            values[name] = *number;
        } else if (const auto* flag = std::get_if<bool>(&value)) {
            values[name] = *flag;
        } else {
            values[name] = toText(value);
        }
    }
    Json json{{"stage", block.stage},
              {"agent", block.agent},
              {"kind", block.kind},
              {"runs", block.runs},
              {"values", values}};
    if (!block.file.empty()) {
        json["file"] = block.file;
    }
    return json;
}

Block readBlock(const Json& json, std::int64_t firstRun) {
    Block block{json.at("stage"), json.at("agent"), json.at("kind"), firstRun, json.at("runs")};
    block.file = json.value("file", "");
    if (block.runs < 1 || block.runs > maxRuns - firstRun + 1) {
        throw std::runtime_error("its count of runs is impossible");
    }
    for (const auto& [name, value] : json.at("values").items()) {
        if (value.is_boolean()) {
            block.values[name] = value.get<bool>();
        } else {
            block.values[name] =
                value.is_number() ? Value(value.get<double>()) : Value(value.get<std::string>());
        }
    }
    return block;
}

/// Whether it has the columns that all code takes for granted.
bool hasUsualColumns(const Schema& schema) {
    const auto has = [&](const char* name, ValueType type) {
        const Column* declared = findNamed(schema.columns, name);
        return declared != nullptr && declared->type == type;
    };
    return has(column::run, ValueType::Integer) && has(column::stage, ValueType::Text) &&
           has(column::agent, ValueType::Text) && has(column::repeat, ValueType::Integer) &&
           has(column::seed, ValueType::Integer) && has(column::outcome, ValueType::Text) &&
           schema.columns.front().name == column::run && schema.columns.back().name == column::hash;
}

} // namespace

std::string titlesText(const Titles& titles) {
    return Json(titles.given).dump(-1, ' ', false, Json::error_handler_t::replace);
}

Titles readTitles(const std::string& text) {
    return {Json::parse(text).get<std::map<std::string, std::string>>()};
}

std::string schemaText(const Schema& schema) {
    Json json{{"columns", schema.columns}, {"outcomes", schema.outcomes},
              {"ranking", schema.ranking}, {"weights", schema.weights},
              {"blocks", Json::array()},   {"imported_runs", schema.importedRuns}};
    if (!schema.measures.empty()) {
        json["measures"] = schema.measures;
    }
    for (const Block& block : schema.blocks) {
        json["blocks"].push_back(blockJson(block));
    }
    return json.dump();
}

Schema readSchema(const std::string& text) {
    const Json json = Json::parse(text);
    Schema schema{json.at("columns"), json.at("outcomes"), json.at("ranking"), json.at("weights")};
    for (const Json& block : json.at("blocks")) {
        schema.blocks.push_back(readBlock(block, schema.plannedRuns() + 1));
    }
    schema.measures = json.value("measures", Names());
    schema.importedRuns = json.value("imported_runs", std::int64_t{0});
    if (!hasUsualColumns(schema)) {
        throw std::runtime_error("its columns are not those of a study");
    }
    return schema;
}

} // namespace tiltlab
