#include "core/base/value.h"

#include "core/base/text.h"

#include <fmt/core.h>

#include <charconv>

namespace tiltlab {

std::string toText(const Value& value) {
    if (const auto* number = std::get_if<double>(&value)) {
        return fmt::format("{}", *number + 0.0); // adding zero turns -0 into 0
    }
    if (const auto* flag = std::get_if<bool>(&value)) {
        return *flag ? "true" : "false";
    }
    return isMissing(value) ? "" : std::get<std::string>(value);
}

std::optional<double> parseNumber(std::string_view text) {
    text = trimmed(text);
    if (text.starts_with('+')) {
        text.remove_prefix(1);
    }
    double number = 0;
    const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
    if (error != std::errc() || end != text.end()) {
        return std::nullopt;
    }
    return number;
}

Value parseValue(std::string_view text, ValueType type) {
    text = trimmed(text);
    if (type == ValueType::Boolean) {
        const std::string word = lowerCase(text);
        if (word == "true" || word == "1" || word == "false" || word == "0") {
            return word == "true" || word == "1";
        }
    } else if (type != ValueType::Text) {
        if (const auto number = parseNumber(text)) {
            return *number;
        }
    }
    return std::string(text);
}

} // namespace tiltlab
