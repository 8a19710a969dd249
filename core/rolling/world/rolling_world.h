// The world of the weight study: a ball that is steered by tilting gravity.
#pragma once

#include "core/world/world.h"

namespace tiltlab::rolling {

struct StageLayout;

const World& world();

/// The parameters of the world and of all its agents: what a stage may set.
Parameters allParameters();

/// Readies a layout, whose other balls have been enlisted, for runs.
std::shared_ptr<const Stage> makeStage(StageLayout layout);

} // namespace tiltlab::rolling
