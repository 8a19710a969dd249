// What a sweep will cost, judged from a few of its runs.
#pragma once

#include "core/experiment/plan.h"

#include <optional>
#include <stop_token>

namespace tiltlab {

struct Estimate {
    double seconds = 0;
    double bytes = 0;
    bool repeatsAreCopies = false; ///< it has several, and all that were tried came out the same
};

/// Simulates for about a tenth of a second, and a few repeats. Gives nothing when it is stopped.
std::optional<Estimate> estimateSweep(const Plan& plan, int threads, const std::stop_token& stop = {});

} // namespace tiltlab
