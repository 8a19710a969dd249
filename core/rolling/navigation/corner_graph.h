// The corners that jut into one island, joined where they see each other. A shortest way bends only at these.
#pragma once

#include "core/rolling/navigation/navmesh.h"

namespace tiltlab::rolling {

class CornerGraph {
public:
    /// `terrain` must outlive this.
    CornerGraph(const Terrain& terrain, int island, const Navmesh& mesh);

    /// Each once, as pairs of the terrain's nodes.
    std::vector<std::array<Node, 2>> edges() const;

    /// The ends and the bends of a way between two nodes of the island; none if it finds no way.
    std::vector<Node> way(Node from, Node to) const;

private:
    const Terrain& terrain_;
    std::vector<Node> places_;              ///< of each corner, on the terrain
    std::vector<std::vector<Node>> joined_; ///< the corners that each is joined to
};

} // namespace tiltlab::rolling
