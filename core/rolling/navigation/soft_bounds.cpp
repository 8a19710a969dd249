#include "core/rolling/navigation/soft_bounds.h"

#include <algorithm>

// Stored runs depend on the order of every sum in this file.

namespace tiltlab::rolling {
namespace {

void multiply(const Bands& a, const Eigen::ArrayXd& x, Eigen::ArrayXd& product) {
    product.setZero();
    for (const int band : {2, 1, 0}) {
        const Eigen::Index count = std::max<Eigen::Index>(x.size() - band, 0);
        product.tail(count) += a.col(band).tail(count) * x.head(count);
    }
    for (const int band : {1, 2}) {
        const Eigen::Index count = std::max<Eigen::Index>(x.size() - band, 0);
        product.head(count) += a.col(band).tail(count) * x.tail(count);
    }
}

/// Replaces b with the x of Ax = b, and A with the factors of LDLᵀ. Eigen has no solver for bands, and its
/// sparse one takes three times as long.
void solveInPlace(Bands& a, Eigen::ArrayXd& b) {
    const Eigen::Index count = b.size();
    for (Eigen::Index i = 1; i < count; ++i) {
        if (i > 1) {
            const double outer = a(i, 2);
            a(i, 2) = outer / a(i - 2, 0);
            a(i, 1) -= a(i - 1, 1) * outer;
            a(i, 0) -= a(i, 2) * outer;
            b[i] -= a(i, 2) * b[i - 2];
        }
        const double inner = a(i, 1);
        a(i, 1) = inner / a(i - 1, 0);
        a(i, 0) -= a(i, 1) * inner;
        b[i] -= a(i, 1) * b[i - 1];
    }
    b *= a.col(0).inverse();
    for (Eigen::Index i = count - 2; i >= 0; --i) {
        b[i] -= a(i + 1, 1) * b[i + 1];
        if (i + 2 < count) {
            b[i] -= a(i + 2, 2) * b[i + 2];
        }
    }
}

} // namespace

/// A primal-dual interior-point method. Trying sets of active bounds instead would free a long, stiff route
/// from them only a few points at a time.
Eigen::ArrayXd leastWithin(const Bands& a, const Eigen::ArrayXd& pull, const Eigen::ArrayXd& low,
                           const Eigen::ArrayXd& high, double spring) {
    using Pairs = Eigen::ArrayX2d; // for the lower bounds, and the upper
    constexpr int steps = 14;      // Newton steps
    constexpr double firstForce = 0.01;
    constexpr double centring = 0.1; // each step aims at this fraction of the duality gap
    constexpr double toBoundary =
        0.99; // and goes at most this fraction of the way to where a slack or a force is 0
    const Eigen::Index count = pull.size();
    Eigen::ArrayXd x = Eigen::ArrayXd::Zero(count);
    Pairs slack = Pairs::Ones(count, 2);
    Pairs force = Pairs::Constant(count, 2, firstForce);

    // These stand outside the loop so that they are allocated once.
    Bands tied;
    Eigen::ArrayXd move(count);
    Pairs clearance(count, 2);
    Pairs inward(count, 2);
    Pairs stretch;
    Pairs stiffness;
    Pairs change;
    Pairs forceMove;
    Pairs slackMove;
    for (int step = 0; step < steps; ++step) {
        clearance << x - low, high - x;
        stretch = force / spring;
        stiffness = force / (slack + stretch);
        change = (centring * (slack * force).mean() - force * (clearance + stretch)) / (slack + stretch);
        tied = a;
        tied.col(0) += stiffness.col(0) + stiffness.col(1);
        multiply(a, x, move);
        move = pull - move + ((force + change).col(0) - (force + change).col(1));
        solveInPlace(tied, move);

        inward << move, -move;
        forceMove = change - stiffness * inward;
        slackMove = clearance + inward + (force + forceMove) / spring - slack;
        const double fraction = 1 / std::max({1.0, (-forceMove / force).maxCoeff() / toBoundary,
                                              (-slackMove / slack).maxCoeff() / toBoundary});
        x += fraction * move;
        force += fraction * forceMove;
        slack += fraction * slackMove;
    }
    return x;
}

} // namespace tiltlab::rolling
