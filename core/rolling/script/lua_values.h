// Values on their way between Lua and Tiltlab. A check that fails raises an error of Lua, at the script's
// line.
#pragma once

#include "core/base/value.h"
#include "core/rolling/geometry/vectors.h"

// Not lua.hpp, which asks for the names of C. Lua built as C++ has those on Debian 12, but not on 13.
#include <lauxlib.h>
#include <lua.h>
#include <lualib.h>

namespace tiltlab::rolling {

/// Defines `vec`. Vectors are tables with an x and a y.
void openVectors(lua_State* lua);
void pushVector(lua_State* lua, const Vec2& vector);
/// Of finite numbers.
Vec2 checkVector(lua_State* lua, int index);

void pushValue(lua_State* lua, const Value& value);
double checkFinite(lua_State* lua, int index);
/// As valid UTF-8, and cut short.
std::string checkText(lua_State* lua, int index, std::size_t mostBytes);
[[noreturn]] void fail(lua_State* lua, const std::string& cause);

} // namespace tiltlab::rolling
