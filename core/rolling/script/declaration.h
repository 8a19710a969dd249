// Reads a script's calls of `parameter`, `variable` and `metric`.
#pragma once

#include "core/base/parameter.h"
#include "core/rolling/script/sandbox.h"
#include "core/world/column.h"

namespace tiltlab::rolling {

/// How the values that a script gives a metric make one for the run.
enum class Reduction : std::uint8_t { Sum, Mean, Min, Max, Last };

struct MetricDeclaration {
    Column column;
    Reduction reduction = Reduction::Sum;
};

// Each reads the table that is the first argument, and raises an error of Lua on anything wrong with it.
Parameter readParameterDeclaration(lua_State* lua, const Parameters& earlier);
Parameter readVariableDeclaration(lua_State* lua, const Parameters& earlier);
MetricDeclaration readMetricDeclaration(lua_State* lua, const Names& earlier);

} // namespace tiltlab::rolling
