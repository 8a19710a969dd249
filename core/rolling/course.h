// A loaded stage: its layout, and all that is derived from it once and shared by every run.
#pragma once

#include "core/rolling/physics/solid.h"
#include "core/rolling/stage/ground_index.h"
#include "core/rolling/stage/stage_layout.h"

namespace tiltlab::rolling {

struct NavigationShelf;

struct Course {
    explicit Course(StageLayout source);

    StageLayout layout;
    Scene scene;        ///< of what stands still
    GroundIndex ground; ///< the same
    /// For each of the layout's bodies and then its obstacles, if it is solid.
    std::vector<std::optional<Solid>> solids;
    std::shared_ptr<const NavigationShelf> navigation; ///< filled as agents ask
};

} // namespace tiltlab::rolling
