// Minimises a banded quadratic between bounds that give a little.
#pragma once

#include <Eigen/Core>

namespace tiltlab::rolling {

/// A symmetric, pentadiagonal matrix A. Its entry (i, d) is A(i, i - d), or 0 where there is none.
using Bands = Eigen::ArrayX3d;

/// The x that makes x·Ax/2 - pull·x least, where an entry outside its bounds adds spring/2 times the square
/// of its excess.
Eigen::ArrayXd leastWithin(const Bands& a, const Eigen::ArrayXd& pull, const Eigen::ArrayXd& low,
                           const Eigen::ArrayXd& high, double spring);

} // namespace tiltlab::rolling
