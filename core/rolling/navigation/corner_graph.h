// A visibility graph: the corners that jut into one island, joined where they see each other. A shortest path
// bends only at these.
#pragma once

#include "core/rolling/navigation/navmesh.h"

namespace tiltlab::rolling {

class CornerGraph {
public:
    /// `grid` must outlive this.
    CornerGraph(const WalkableGrid& grid, int island, const Navmesh& mesh);

    /// Each edge once, as pairs of the grid's nodes.
    std::vector<std::array<Node, 2>> edges() const;

    /// The ends and the bends of a shortest path between two nodes of the island, by A*; none if it finds
    /// none.
    std::vector<Node> path(Node from, Node to) const;

private:
    const WalkableGrid& grid_;
    std::vector<Node> places_;              ///< the grid's node at each corner
    std::vector<std::vector<Node>> joined_; ///< the corners that each is joined to
};

} // namespace tiltlab::rolling
