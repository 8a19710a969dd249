// How two samples differ: by how much, how surely, and whether chance could explain it.
#pragma once

#include "core/analysis/statistics.h"

namespace tiltlab {

struct Difference {
    double value = missing; ///< the first sample's mean less the second's
    Interval interval;
    double effect = missing;
    std::string effectName;
    std::string test;   ///< empty where nothing varies, so that there is nothing to test
    double p = missing; ///< two-sided
};

/// Each sample needs two or more values; `paired` ones are equally long. Where all values are 0 or 1, this is
/// an exact test (McNemar's or Fisher's) with Newcombe's interval; otherwise a t test (paired or Welch's)
/// with its own.
Difference differenceOf(const std::vector<double>& a, const std::vector<double>& b, bool paired,
                        double level);

/// Holm's correction for making all these tests. Missing values are no tests, and stay missing.
std::vector<double> holmCorrected(const std::vector<double>& p);

} // namespace tiltlab
