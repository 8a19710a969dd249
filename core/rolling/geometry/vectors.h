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

inline Vec3 level(const Vec2& vector) {
    return {vector.x(), vector.y(), 0};
}

/// Turned a quarter counter-clockwise.
inline Vec2 leftOf(const Vec2& vector) {
    return {-vector.y(), vector.x()};
}

/// Positive where `b` points to the left of `a`.
inline double cross(const Vec2& a, const Vec2& b) {
    return leftOf(a).dot(b);
}

inline Vec2 atMost(const Vec2& vector, double length) {
    return vector.norm() > length ? Vec2(length * vector.normalized()) : vector;
}

/// 8 times `half` unit vectors, toward the rim of a square. They need no sines, whose last bit differs
/// between libraries.
inline std::vector<Vec2> compass(int half) {
    std::vector<Vec2> headings;
    for (int y = -half; y <= half; ++y) {
        for (int x = -half; x <= half; x += std::abs(y) == half ? 1 : 2 * half) {
            headings.push_back(Vec2(x, y).normalized());
        }
    }
    return headings;
}

/// The point that lies `offset` from `origin`, at the same height.
inline Point beside(const Vec3& origin, const Vec2& offset) {
    return toPoint(origin + Vec3(offset.x(), offset.y(), 0));
}

} // namespace tiltlab::rolling
