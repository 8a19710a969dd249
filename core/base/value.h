// The value of a parameter or a metric, and its text.
#pragma once

#include <cmath>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

namespace tiltlab {

/// Missing, a boolean, a number or text. Whole numbers are doubles too, and exact up to 2^53.
using Value = std::variant<std::monostate, bool, double, std::string>;

enum class ValueType : std::uint8_t { Number, Integer, Boolean, Text };

/// Values by their parameters' names.
using Settings = std::map<std::string, Value, std::less<>>;

inline bool isMissing(const Value& value) {
    return std::holds_alternative<std::monostate>(value);
}

inline Value numberOrMissing(double number) {
    return std::isnan(number) ? Value() : Value(number);
}

/// The shortest text that reads back as the same value, in any locale. Missing is empty.
std::string toText(const Value& value);

/// The number that all of `text` spells, if it is one. "nan" and "inf" are numbers here.
std::optional<double> parseNumber(std::string_view text);

/// What a user typed, as a value of the given type. Text that is not of the type stays text.
Value parseValue(std::string_view text, ValueType type);

} // namespace tiltlab
