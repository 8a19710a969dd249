#include "core/rolling/geometry/convex_hull.h"

#include <LinearMath/btConvexHullComputer.h>

namespace tiltlab::rolling {

Mesh convexHull(const std::vector<Point>& points) {
    btConvexHullComputer hull;
    hull.compute(&points.front().x, sizeof(Point), static_cast<int>(points.size()), 0, 0);
    // The hull's own vertices are rounded, which would leave steps between solids that touch.
    const auto corner = [&](int vertex) { return points.at(hull.original_vertex_index[vertex]); };
    Mesh mesh;
    for (int face = 0; face < hull.faces.size(); ++face) {
        const btConvexHullComputer::Edge* first = &hull.edges[hull.faces[face]];
        for (const auto* edge = first->getNextEdgeOfFace();
             edge != first && edge->getNextEdgeOfFace() != first; edge = edge->getNextEdgeOfFace()) {
            mesh.push_back({corner(first->getSourceVertex()), corner(edge->getSourceVertex()),
                            corner(edge->getTargetVertex())});
        }
    }
    return mesh;
}

} // namespace tiltlab::rolling
