#include "core/analysis/json.h"

#include <cmath>

namespace tiltlab {

Json toJson(const Value& value) {
    if (const auto* number = std::get_if<double>(&value)) {
        const bool whole = *number == std::round(*number) && std::abs(*number) <= 0x1p53;
        return whole ? Json(static_cast<std::int64_t>(*number)) : Json(*number);
    }
    if (const auto* flag = std::get_if<bool>(&value)) {
        return *flag;
    }
    return isMissing(value) ? Json() : Json(toText(value));
}

Json toJson(const Table& table) {
    Json rows = Json::array();
    for (const std::vector<Value>& row : table.rows) {
        Json& object = rows.emplace_back();
        for (std::size_t column = 0; column < row.size(); ++column) {
            object[table.columns[column]] = toJson(row[column]);
        }
    }
    return rows;
}

std::string jsonText(const Json& json) {
    return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

} // namespace tiltlab
