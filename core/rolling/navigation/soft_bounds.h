// Minimises a banded quadratic between bounds that give a little.
#pragma once

#include <Eigen/SparseCore>

namespace tiltlab::rolling {

/// The x that makes x·Ax/2 - pull·x least, where an entry outside its bounds adds spring/2 times the square
/// of its excess.
Eigen::ArrayXd leastWithin(const Eigen::SparseMatrix<double>& a, const Eigen::VectorXd& pull,
                           const Eigen::ArrayXd& low, const Eigen::ArrayXd& high, double spring);

} // namespace tiltlab::rolling
