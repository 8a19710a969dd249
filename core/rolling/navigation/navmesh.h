// A navigation mesh: one island as convex polygons. Recast makes them from the walkable grid's cells, and
// Detour finds paths through them with the funnel algorithm.
#pragma once

#include "core/rolling/navigation/walkable_grid.h"

#include <memory>

class dtNavMesh;

namespace tiltlab::rolling {

class Navmesh {
public:
    struct Corner {
        Vec3 position = Vec3::Zero();
        bool juts = false; ///< it juts into the island, so that a shortest path may bend round it
    };

    /// `grid` must outlive this. An island that Recast cannot number, or that is too small for a polygon,
    /// gives an empty mesh.
    Navmesh(const WalkableGrid& grid, int island);
    ~Navmesh();

    const std::vector<Corner>& corners() const { return corners_; }
    /// The polygons' sides, each once, as pairs of corners.
    const std::vector<std::array<Node, 2>>& sides() const { return sides_; }

    /// The ends and the bends of a path between two nodes of the island; none if it finds no whole path.
    std::vector<Node> path(Node from, Node to) const;

private:
    Vec3 toStage(const float* point) const;

    const WalkableGrid& grid_;
    int island_;
    Vec3 origin_ = Vec3::Zero();
    int polygons_ = 0;
    std::vector<Corner> corners_;
    std::vector<std::array<Node, 2>> sides_;
    std::unique_ptr<dtNavMesh> mesh_;
};

} // namespace tiltlab::rolling
