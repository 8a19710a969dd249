// The convex hull of points, by Bullet's btConvexHullComputer.
#pragma once

#include "core/world/scene.h"

namespace tiltlab::rolling {

/// Triangles whose corners are the very points that were given, of which there must be some.
Mesh convexHull(const std::vector<Point>& points);

} // namespace tiltlab::rolling
