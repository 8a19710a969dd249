// The call `rollout`, with which a script looks ahead.
#pragma once

#include "core/rolling/script/sandbox.h"
#include "core/rolling/search/rehearsal.h"

namespace tiltlab::rolling {

/// Takes a list of sticks and the frames for which each is held, and pushes a table of how that ends.
int rollOut(lua_State* lua, Sandbox& sandbox, Rehearsal& rehearsal);

} // namespace tiltlab::rolling
