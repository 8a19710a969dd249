// What a sweep will cost, judged from a few of its runs.
#pragma once

#include "core/experiment/plan.h"

#include <optional>
#include <stop_token>

namespace tiltlab {

struct Estimate {
    double seconds = 0;
    double bytes = 0;
};

/// Simulates for about a tenth of a second. Gives nothing when it is stopped.
std::optional<Estimate> estimateSweep(const Plan& plan, int threads, const std::stop_token& stop = {});

} // namespace tiltlab
