// A* on a grid's own cells.
#pragma once

#include "core/rolling/navigation/walkable_grid.h"

#include <numbers>

namespace tiltlab::rolling {

/// What makes one path dearer than another of its length.
struct Penalties {
    double margin = 0;         ///< cells with less clearance than this many metres cost more
    std::vector<Vec3> avoided; ///< cells about these places cost more

    /// The factor on the length of a step from a node, which is at least 1.
    double at(const WalkableGrid& grid, Node node) const;
};

/// Offers a node's eight neighbours.
template <class Offer>
void offerNeighbours(const WalkableGrid& grid, const Penalties& penalties, Node node, Offer offer) {
    const double step = grid.heightfield().cellSize() * penalties.at(grid, node);
    for (int side = 0; side < WalkableGrid::sides; ++side) {
        const Node next = grid.neighbour(node, side);
        if (next == noNode) {
            continue;
        }
        offer(next, step);
        const Node diagonal = grid.neighbour(next, (side + 1) % WalkableGrid::sides);
        if (diagonal != noNode && grid.neighbour(node, (side + 1) % WalkableGrid::sides) != noNode) {
            offer(diagonal, std::numbers::sqrt2 * step);
        }
    }
}

/// Every node on the cheapest path between two nodes of one island, by A* with the octile distance.
std::vector<Node> gridPath(const WalkableGrid& grid, Node from, Node to, const Penalties& penalties);

} // namespace tiltlab::rolling
