// Values and tables as JSON.
#pragma once

#include "core/analysis/table.h"

#include <nlohmann/json.hpp>

#include <string>

namespace tiltlab {

using Json = nlohmann::ordered_json;

/// A whole number has no decimals, and missing is null.
Json toJson(const Value& value);
/// A list with an object for each row.
Json toJson(const Table& table);

/// Indented, with a last line feed.
std::string jsonText(const Json& json);

} // namespace tiltlab
