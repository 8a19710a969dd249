// Wilcoxon's signed-rank test.
#pragma once

#include <vector>

namespace tiltlab {

/// The two-sided p of paired differences. Zeros are left out. As in SciPy, it is exact for up to 50
/// differences without ties or zeros, and for up to 13 with; otherwise it is the normal approximation,
/// corrected for ties.
double signedRankP(std::vector<double> differences);

} // namespace tiltlab
