#include "core/rolling/navigation/corner_graph.h"

namespace tiltlab::rolling {

CornerGraph::CornerGraph(const WalkableGrid& grid, int island, const Navmesh& mesh)
    : grid_(grid), joined_(mesh.corners().size()) {
    constexpr std::size_t mostTried = 300;  // nearest corners; this bounds a ragged island's cost
    constexpr double snapDistance = 8;      // cells, from a corner of the mesh to its node
    constexpr double cornerClearance = 1.4; // cells
    const double cell = grid.heightfield().cellSize();
    std::vector<Node> jutting;
    for (const Navmesh::Corner& corner : mesh.corners()) {
        cancellationPoint();
        if (corner.juts) {
            jutting.push_back(static_cast<Node>(places_.size()));
        }
        const Node node = grid.nearest(corner.position, snapDistance * cell, island);
        places_.push_back(
            grid.inland(node == noNode ? grid.nodesOf(island).front() : node, cornerClearance * cell));
    }
    const auto join = [this](Node a, Node b) {
        joined_[a].push_back(b);
        joined_[b].push_back(a);
    };
    // On a winding ledge corners may just fail to see each other. The mesh's own sides keep the graph whole.
    std::ranges::for_each(mesh.sides(), [&](const std::array<Node, 2>& side) { join(side[0], side[1]); });
    std::vector<Node> others = jutting;
    for (const Node corner : jutting) {
        cancellationPoint();
        const auto tried = others.begin() + static_cast<std::ptrdiff_t>(std::min(mostTried, others.size()));
        std::ranges::nth_element(others, tried, {}, [&](Node other) {
            return std::pair((mesh.corners()[other].position - mesh.corners()[corner].position).squaredNorm(),
                             other);
        });
        for (const Node other : std::span(others.begin(), tried)) {
            cancellationPoint();
            if (other != corner && grid.sees(places_[corner], places_[other])) {
                join(corner, other);
            }
        }
    }
    for (std::vector<Node>& own : joined_) {
        std::ranges::sort(own);
        own.erase(std::ranges::unique(own).begin(), own.end());
    }
}

std::vector<std::array<Node, 2>> CornerGraph::edges() const {
    std::vector<std::array<Node, 2>> all;
    for (Node corner = 0; corner < joined_.size(); ++corner) {
        for (const Node other : joined_[corner]) {
            if (corner < other) {
                all.push_back({places_[corner], places_[other]});
            }
        }
    }
    return all;
}

std::vector<Node> CornerGraph::path(Node from, Node to) const {
    const auto start = static_cast<Node>(places_.size());
    const Node end = start + 1;
    const auto placeOf = [&](Node corner) {
        return corner < start ? places_[corner] : std::array{from, to}[corner - start];
    };
    const auto between = [&](Node a, Node b) {
        return (grid_.position(placeOf(a)) - grid_.position(placeOf(b))).norm();
    };
    const auto expand = [&](Node corner, auto offer) {
        for (Node other = 0; other < start && corner == start; ++other) {
            cancellationPoint();
            if (grid_.sees(from, places_[other])) {
                offer(other, between(corner, other));
            }
        }
        for (const Node other : corner == start ? std::span<const Node>() : joined_[corner]) {
            offer(other, between(corner, other));
        }
        if (grid_.sees(placeOf(corner), to)) {
            offer(end, between(corner, end));
        }
    };
    std::vector<Node> nodes = paths::aStar(
                                  start, [end](Node corner) { return corner == end; }, expand,
                                  [&](Node corner) { return between(corner, end); })
                                  .value_or(paths::GraphPath())
                                  .nodes;
    std::ranges::transform(nodes, nodes.begin(), placeOf);
    return nodes;
}

} // namespace tiltlab::rolling
