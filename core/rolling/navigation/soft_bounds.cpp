#include "core/rolling/navigation/soft_bounds.h"

#include <Eigen/SparseCholesky>

namespace tiltlab::rolling {

/// A primal-dual interior-point method. Trying sets of active bounds instead would free a long, stiff route
/// from them only a few points at a time.
Eigen::ArrayXd leastWithin(const Eigen::SparseMatrix<double>& a, const Eigen::VectorXd& pull,
                           const Eigen::ArrayXd& low, const Eigen::ArrayXd& high, double spring) {
    using Pairs = Eigen::ArrayX2d; // for the lower bounds, and the upper
    constexpr int steps = 14;      // Newton steps
    constexpr double firstForce = 0.01;
    constexpr double centring = 0.1; // each step aims at this fraction of the duality gap
    constexpr double toBoundary =
        0.99; // and goes at most this fraction of the way to where a slack or a force is 0
    const Eigen::Index count = pull.size();
    // Eigen works on the upper half, and would copy the lower one there in each step.
    Eigen::SimplicialLDLT<Eigen::SparseMatrix<double>, Eigen::Upper, Eigen::NaturalOrdering<int>> solver;
    solver.analyzePattern(a);
    Eigen::SparseMatrix<double> tied = a;
    Eigen::ArrayXd x = Eigen::ArrayXd::Zero(count);
    Pairs slack = Pairs::Ones(count, 2);
    Pairs force = Pairs::Constant(count, 2, firstForce);
    Pairs clearance(count, 2);
    for (int step = 0; step < steps; ++step) {
        clearance << x - low, high - x;
        const Pairs give = slack + force / spring;
        const Pairs stiffness = force / give;
        const Pairs change =
            (centring * (slack * force).mean() - force * (clearance + force / spring)) / give;
        const Pairs aimed = force + change;
        tied.diagonal() = a.diagonal() + stiffness.rowwise().sum().matrix();
        solver.factorize(tied);
        const Eigen::VectorXd unmet = pull - a * x.matrix() + (aimed.col(0) - aimed.col(1)).matrix();
        const Eigen::ArrayXd move = solver.solve(unmet).array();

        Pairs inward(count, 2);
        inward << move, -move;
        const Pairs forceMove = change - stiffness * inward;
        const Pairs slackMove = clearance + inward + (force + forceMove) / spring - slack;
        const double fraction = 1 / std::max({1.0, (-forceMove / force).maxCoeff() / toBoundary,
                                              (-slackMove / slack).maxCoeff() / toBoundary});
        x += fraction * move;
        force += fraction * forceMove;
        slack += fraction * slackMove;
    }
    return x;
}

} // namespace tiltlab::rolling
