// The parameters of the real-time planners, as they read them.
#pragma once

#include "core/base/parameter.h"
#include "core/paths/sampling_planner.h"

namespace tiltlab::rolling {

struct SamplingParameters {
    static Parameters declarations();
    explicit SamplingParameters(const Settings& settings);

    paths::PlannerOptions options;
    int iterations;       ///< the budget of one frame
    double obstacleRange; ///< metres within which other balls block
    double foresight;     ///< seconds for which other balls block where they will be
};

} // namespace tiltlab::rolling
