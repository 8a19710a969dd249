// What is measured of a run of the rolling world.
#pragma once

#include "core/rolling/stage/stage_layout.h"
#include "core/world/world.h"

namespace tiltlab::rolling {

namespace outcome {
inline constexpr const char* goal = "goal";
inline constexpr const char* fallOut = "fall_out";
inline constexpr const char* timeout = "timeout";
inline constexpr const char* patrolled = "patrolled";
inline constexpr const char* defeated = "defeated";
} // namespace outcome

/// Those that every run has.
Measures commonMeasures();

/// With those that this kind of agent, and the agents of the stage's other balls, add.
Measures measuresOf(const StageLayout& layout, const std::string& agent);

} // namespace tiltlab::rolling
