// The turn-based battle on a grid, as a World.
#pragma once

#include "core/world/world.h"

namespace tiltlab::tactics {

const World& world();

} // namespace tiltlab::tactics
