// From a stage file's intruders and obstacles to the layout's.
#pragma once

#include "core/rolling/stage/stage_layout.h"
#include "core/rolling/stage/stage_spec.h"

namespace tiltlab::rolling {

void addIntruders(StageLayout& layout, const SpotSpec& spot);
void addObstacle(StageLayout& layout, const SpotSpec& spot, const SmartMap& map);

} // namespace tiltlab::rolling
