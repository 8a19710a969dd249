// The one declaration of a parameter, from which validation, widgets, listings and columns all come.
#pragma once

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/base/value.h"

#include <string>
#include <vector>

namespace tiltlab {

struct Parameter {
    std::string name;
    ValueType type = ValueType::Number;
    Value byDefault;
    double min = 0; ///< of a number; included
    double max = 0; ///< of a number; included
    Names choices;  ///< of text; none means any text
    std::string unit;
    std::string help;  ///< one line
    std::string group; ///< its heading in a menu; empty for that of its agent
    std::string title; ///< for people, where its name does not read as words

    /// Its value in `settings`, else its default.
    const Value& in(const Settings& settings) const;
    double number(const Settings& settings) const { return std::get<double>(in(settings)); }
    int integer(const Settings& settings) const { return static_cast<int>(number(settings)); }
    bool boolean(const Settings& settings) const { return std::get<bool>(in(settings)); }

    const std::string& text(const Settings& settings) const { return std::get<std::string>(in(settings)); }
    /// The place of its value among its choices.
    std::size_t choice(const Settings& settings) const;

    bool isNumeric() const { return type == ValueType::Number || type == ValueType::Integer; }
    /// "a number from 0 to 1"
    std::string accepted() const;
    /// Throws unless the value is of this parameter's type and within its range.
    void check(const Value& value, const SourceLocation& place) const;
};

using Parameters = std::vector<Parameter>;

/// Throws, with the nearest known name, when there is no such parameter.
const Parameter& parameterNamed(const Parameters& parameters, const std::string& name,
                                const SourceLocation& place);

/// Puts those that have no group in this one.
Parameters grouped(const std::string& group, Parameters parameters);

/// Appends those of `more` whose names are new, and gives the others the choices that they lack.
void addNew(Parameters& parameters, const Parameters& more);

/// Reads and checks `NAME=VALUE` texts, as given to `--set`.
Settings parseAssignments(const Names& assignments, const Parameters& parameters,
                          const SourceLocation& place = {"--set"});

} // namespace tiltlab
