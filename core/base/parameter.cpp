#include "core/base/parameter.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace tiltlab {
namespace {

bool accepts(const Parameter& parameter, const Value& value) {
    if (const auto* number = std::get_if<double>(&value)) {
        const bool fits = *number >= parameter.min && *number <= parameter.max; // false for NaN
        return parameter.isNumeric() && fits &&
               (parameter.type == ValueType::Number || *number == std::floor(*number));
    }
    if (const auto* text = std::get_if<std::string>(&value)) {
        return parameter.type == ValueType::Text &&
               (parameter.choices.empty() || contains(parameter.choices, *text));
    }
    return parameter.type == ValueType::Boolean && std::holds_alternative<bool>(value);
}

} // namespace

const Value& Parameter::in(const Settings& settings) const {
    const auto found = settings.find(name);
    return found == settings.end() ? byDefault : found->second;
}

std::size_t Parameter::choice(const Settings& settings) const {
    return std::ranges::find(choices, text(settings)) - choices.begin();
}

std::string Parameter::accepted() const {
    if (isNumeric()) {
        return fmt::format("a {}number from {} to {}{}", type == ValueType::Integer ? "whole " : "", min, max,
                           unit.empty() ? "" : " " + unit);
    }
    if (type == ValueType::Boolean) {
        return "true or false";
    }
    return choices.empty() ? "text" : "one of " + joined(choices);
}

void Parameter::check(const Value& value, const SourceLocation& place) const {
    if (!accepts(*this, value)) {
        const bool isText = std::holds_alternative<std::string>(value);
        const std::string given = isText ? fmt::format("the text '{}'", toText(value)) : toText(value);
        throw InputError(place, fmt::format("{} must be {}, not {}", name, accepted(), given));
    }
}

const Parameter& parameterNamed(const Parameters& parameters, const std::string& name,
                                const SourceLocation& place) {
    const Parameter* found = findNamed(parameters, name);
    if (found == nullptr) {
        throw InputError(place, unknownName("parameter", name, namesOf(parameters)));
    }
    return *found;
}

Parameters grouped(const std::string& group, Parameters parameters) {
    for (Parameter& parameter : parameters) {
        parameter.group = parameter.group.empty() ? group : parameter.group;
    }
    return parameters;
}

void addNew(Parameters& parameters, const Parameters& more) {
    for (const Parameter& parameter : more) {
        const auto known = std::ranges::find(parameters, parameter.name, &Parameter::name);
        if (known == parameters.end()) {
            parameters.push_back(parameter);
        } else if (!known->choices.empty()) {
            std::ranges::for_each(parameter.choices,
                                  [&](const std::string& choice) { addOnce(known->choices, choice); });
        }
    }
}

Settings parseAssignments(const Names& assignments, const Parameters& parameters,
                          const SourceLocation& place) {
    Settings settings;
    for (const std::string_view assignment : assignments) {
        const std::size_t equals = assignment.find('=');
        if (equals == std::string_view::npos) {
            throw InputError(place, fmt::format("'{}' is not of the form NAME=VALUE", assignment));
        }
        const std::string name(trimmed(assignment.substr(0, equals)));
        const Parameter& parameter = parameterNamed(parameters, name, place);
        settings[name] = parseValue(assignment.substr(equals + 1), parameter.type);
        parameter.check(settings[name], place);
    }
    return settings;
}

} // namespace tiltlab
