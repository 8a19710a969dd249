// Reads a script's call of `parameter`.
#pragma once

#include "core/base/parameter.h"
#include "core/rolling/script/sandbox.h"

namespace tiltlab::rolling {

/// From the table that is the first argument. Raises an error of Lua on anything wrong with it.
Parameter readDeclaration(lua_State* lua, const Parameters& earlier);

} // namespace tiltlab::rolling
