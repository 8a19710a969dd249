// When a sphere that moves in a straight line first touches a triangle.
#pragma once

#include "core/rolling/geometry/vectors.h"

#include <optional>

namespace tiltlab::rolling {

struct Impact {
    double seconds = 0; ///< from now
    double depth = 0;   ///< by which the two overlap already
    Vec3 point = Vec3::Zero();

    bool precedes(const Impact& other) const {
        return seconds < other.seconds || (seconds == other.seconds && depth > other.depth);
    }
};

/// A triangle, solid from both sides.
struct Facet {
    explicit Facet(const Triangle& triangle);

    std::array<Vec3, 3> corners;
    Vec3 normal;
    std::array<Vec3, 3> outward; ///< in its plane, square to the edge from each corner
    Eigen::AlignedBox3d bounds;
};

struct SweptSphere {
    Vec3 centre;
    Vec3 velocity;
    double radius = 0;

    /// With the face, an edge or a corner, within some seconds. A sphere that overlaps meets it at once,
    /// unless it is on its way out.
    std::optional<Impact> impactWith(const Facet& facet, double within) const;
};

} // namespace tiltlab::rolling
