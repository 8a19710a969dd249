// What a column of results holds. A study stores these declarations, and analysis reads nothing else.
#pragma once

#include "core/base/text.h"
#include "core/base/value.h"

#include <cstdint>
#include <string>

namespace tiltlab {

enum class Role : std::uint8_t { Identity, Parameter, Outcome, Metric, Hash };
enum class Better : std::uint8_t { Neither, Lower, Higher };

struct Column {
    std::string name;
    Role role = Role::Metric;
    ValueType type = ValueType::Number;
    std::string unit;
    std::string help;
    Better better = Better::Neither;
    bool rate = false;          ///< 0 or 1 in a run, so its mean is a share
    bool onlyOnSuccess = false; ///< a failed run has a value, but not one that can be "best"
    bool headline = false;      ///< shown in summaries unless others are asked for
    Names levels;               ///< of text: the values known in advance, in the order to show them

    std::string title; ///< for people, where its name does not read as words

    bool isNumeric() const { return type == ValueType::Number || type == ValueType::Integer; }
};

/// One way for a run to end.
struct Outcome {
    std::string name;
    bool success = false;
};

} // namespace tiltlab
