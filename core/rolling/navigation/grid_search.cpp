#include "core/rolling/navigation/grid_search.h"

namespace tiltlab::rolling {

double Penalties::at(const WalkableGrid& grid, Node node) const {
    // Each is added to a cost of 1 for every metre.
    constexpr double atAnEdge = 3;   // and 1 at a wall
    constexpr double inAGroove = 20; // times the square of its sides' slope, since a groove may hold the ball
    constexpr double whereStuck = 40;
    constexpr double stuckReach = 3; // radii
    const auto lack = [this](double clearance) { return clearance < margin ? 1 - clearance / margin : 0; };
    const double edge = lack(grid[node].edgeClearance);
    const double wall = lack(grid[node].wallClearance);
    double penalty = 1 + atAnEdge * edge * edge + wall * wall + 2 * grid[node].downhill.squaredNorm() +
                     inAGroove * (grid.heightfield()[node].downhill - grid[node].downhill).squaredNorm();
    for (const Vec3& place : avoided) {
        penalty +=
            (grid.position(node) - place).norm() < stuckReach * grid.heightfield().radius() ? whereStuck : 0;
    }
    return penalty;
}

std::vector<Node> gridPath(const WalkableGrid& grid, Node from, Node to, const Penalties& penalties) {
    const Heightfield& heightfield = grid.heightfield();
    const auto octile = [&](Node node) {
        const Eigen::Vector2i path = (heightfield[to].cell - heightfield[node].cell).cwiseAbs();
        return heightfield.cellSize() * (path.maxCoeff() + (std::numbers::sqrt2 - 1) * path.minCoeff());
    };
    return paths::aStar(
               from, [to](Node node) { return node == to; },
               [&](Node node, auto offer) { offerNeighbours(grid, penalties, node, offer); }, octile)
        .value_or(paths::GraphPath())
        .nodes;
}

} // namespace tiltlab::rolling
