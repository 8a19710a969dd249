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
    std::vector<std::int64_t> differing;         ///< runs' numbers, ascending
    std::string likelyCause;                     ///< if any differ
    std::vector<std::int64_t> withAlteredTracks; ///< runs that have the stored hash, ascending
};

/// Simulates up to `sample` runs again, spread evenly over the study.
Verification verifyStudy(const Path& study, const Worlds& worlds, std::int64_t sample, SweepControl& control,
                         const SweepOptions& options);

} // namespace tiltlab
