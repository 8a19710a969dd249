// The world of the weight study: a ball that is steered by tilting gravity.
#pragma once

#include "core/world/world.h"

namespace tiltlab::rolling {

const World& world();

/// Those of the world and of all its agents: what a stage may set.
Parameters allParameters();

} // namespace tiltlab::rolling
