#include "core/rolling/navigation/soft_bounds.h"

#include <Eigen/SparseCholesky>

namespace tiltlab::rolling {

/// A primal-dual interior-point method. Trying sets of active bounds instead would free a long, stiff route
/// from them only a few points at a time.
Eigen::ArrayXd leastWithin(const Eigen::SparseMatrix<double>& a, const Eigen::VectorXd& pull,
                           const Eigen::ArrayXd& low, const Eigen::ArrayXd& high, double spring) {
    using Pairs = Eigen::ArrayX2d; // for the lower bounds, and the upper
    constexpr int steps = 14;
    const Eigen::Index count = pull.size();
    Eigen::SimplicialLDLT<Eigen::SparseMatrix<double>, Eigen::Lower, Eigen::NaturalOrdering<int>> solver;
    solver.analyzePattern(a);
    Eigen::SparseMatrix<double> tied = a;
    Eigen::ArrayXd x = Eigen::ArrayXd::Zero(count);
    Pairs slack = Pairs::Ones(count, 2);
    Pairs force = Pairs::Constant(count, 2, 0.01);
    Pairs room(count, 2);
    for (int step = 0; step < steps; ++step) {
        room << x - low, high - x;
        const Pairs give = slack + force / spring;
        const Pairs stiffness = force / give;
        const Pairs change = (0.1 * (slack * force).mean() - force * (room + force / spring)) / give;
        const Pairs aimed = force + change;
        tied.diagonal() = a.diagonal() + stiffness.rowwise().sum().matrix();
        solver.factorize(tied);
        const Eigen::VectorXd unmet = pull - a * x.matrix() + (aimed.col(0) - aimed.col(1)).matrix();
        const Eigen::ArrayXd move = solver.solve(unmet).array();

        Pairs inward(count, 2);
        inward << move, -move;
        const Pairs forceMove = change - stiffness * inward;
        const Pairs slackMove = room + inward + (force + forceMove) / spring - slack;
        const double share = 1 / std::max({1.0, (-forceMove / force).maxCoeff() / 0.99,
                                           (-slackMove / slack).maxCoeff() / 0.99});
        x += share * move;
        force += share * forceMove;
        slack += share * slackMove;
    }
    return x;
}

} // namespace tiltlab::rolling
