// The world of the weight study: a ball that is steered by tilting gravity.
#pragma once

#include "core/world/world.h"

namespace tiltlab::rolling {

const World& world();

} // namespace tiltlab::rolling
