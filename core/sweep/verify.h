// Checks that a study's runs still come out as they are stored.
#pragma once

#include "core/sweep/sweep.h"

#include <cstdint>
#include <string>
#include <vector>

namespace tiltlab {

struct Verification {
    std::int64_t checked = 0;
    bool cancelled = false;
    std::vector<std::int64_t> differing; ///< runs' numbers, ascending
    std::string likelyCause;             ///< if any differ
    /// Runs that have the stored hash but other results, with the first difference of each.
    std::map<std::int64_t, std::string> altered;
};

/// Simulates up to `sample` runs again, spread evenly over the study. An agent that searches plays what it
/// found, unless it is to `searchAgain`.
Verification verifyStudy(const Path& study, const Worlds& worlds, std::int64_t sample, SweepControl& control,
                         const SweepOptions& options, bool searchAgain = false);

} // namespace tiltlab
