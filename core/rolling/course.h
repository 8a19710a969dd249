// A loaded stage: its layout, and all that is derived from it once and shared by every run.
#pragma once

#include "core/rolling/physics/solid.h"
#include "core/rolling/stage/ground_index.h"
#include "core/rolling/stage/stage_file.h"

#include <vector>

namespace tiltlab::rolling {

struct Course {
    explicit Course(StageLayout source);

    StageLayout layout;
    Scene scene;
    GroundIndex ground;
    std::vector<Solid> solids; ///< one for each of the layout's bodies
};

} // namespace tiltlab::rolling
