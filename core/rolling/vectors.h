// The vectors of the rolling world, and their passage to and from the scene's plain points.
#pragma once

#include "core/world/scene.h"

#include <Eigen/Geometry>

namespace tiltlab::rolling {

using Vec2 = Eigen::Vector2d;
using Vec3 = Eigen::Vector3d;

inline Vec3 toVector(Point point) {
    return {point.x, point.y, point.z};
}

inline Point toPoint(const Vec3& vector) {
    return {static_cast<float>(vector.x()), static_cast<float>(vector.y()), static_cast<float>(vector.z())};
}

inline Pose toPose(const Eigen::Isometry3d& pose) {
    const Eigen::Quaternionf turn = Eigen::Quaterniond(pose.linear()).cast<float>();
    return {toPoint(Vec3(pose.translation())), {turn.w(), turn.x(), turn.y(), turn.z()}};
}

/// The point that lies `offset` from `origin`, at the same height.
inline Point beside(const Vec3& origin, const Vec2& offset) {
    return toPoint(origin + Vec3(offset.x(), offset.y(), 0));
}

} // namespace tiltlab::rolling
