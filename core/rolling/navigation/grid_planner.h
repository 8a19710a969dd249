// A* on a terrain's own cells.
#pragma once

#include "core/rolling/navigation/terrain.h"

#include <numbers>

namespace tiltlab::rolling {

/// What makes one way dearer than another of its length.
struct Tolls {
    double margin = 0;         ///< cells with less room than this cost more
    std::vector<Vec3> avoided; ///< so do those about these places

    /// At least 1.
    double at(const Terrain& terrain, Node node) const;
};

/// Offers a node's eight neighbours.
template <class Offer>
void offerNeighbours(const Terrain& terrain, const Tolls& tolls, Node node, Offer offer) {
    const double step = terrain.field().cellSize() * tolls.at(terrain, node);
    for (int side = 0; side < 4; ++side) {
        const Node next = terrain.neighbour(node, side);
        if (next == noNode) {
            continue;
        }
        offer(next, step);
        const Node diagonal = terrain.neighbour(next, (side + 1) % 4);
        if (diagonal != noNode && terrain.neighbour(node, (side + 1) % 4) != noNode) {
            offer(diagonal, std::numbers::sqrt2 * step);
        }
    }
}

/// Every node on the cheapest way between two of one island.
std::vector<Node> gridWay(const Terrain& terrain, Node from, Node to, const Tolls& tolls);

} // namespace tiltlab::rolling
