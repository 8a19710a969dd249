#include "core/rolling/physics/near_triangles.h"

#include "core/rolling/physics/bullet_vectors.h"

#include <BulletCollision/CollisionDispatch/SphereTriangleDetector.h>
#include <BulletCollision/CollisionShapes/btSphereShape.h>
#include <BulletCollision/CollisionShapes/btTriangleShape.h>

#include <algorithm>

namespace tiltlab::rolling {
namespace {

std::optional<Touch> touchByBullet(const NearTriangle::Corners& corners, const btVector3& centre,
                                   btScalar radius, btScalar margin) {
    btSphereShape sphere(radius);
    btTriangleShape triangle(corners[0], corners[1], corners[2]);
    Touch touch;
    btScalar unusedTime = 0;
    return SphereTriangleDetector(&sphere, &triangle, margin)
                   .collide(centre, touch.point, touch.normal, touch.distance, unusedTime, margin)
               ? std::optional(touch)
               : std::nullopt;
}

} // namespace

NearTriangle::Planes::Planes(const Corners& corners)
    : normal((corners[1] - corners[0]).cross(corners[2] - corners[0])) {
    const btScalar twiceArea = normal.length();
    normal /= twiceArea;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const btVector3 edge = corners.at((i + 1) % corners.size()) - corners.at(i);
        outward.at(i) = edge.cross(normal) / edge.length();
        thinness += edge.length2() / twiceArea;
    }
    if (twiceArea < 2 * SIMD_EPSILON) { // Bullet may not see it at all
        thinness = SIMD_INFINITY;
    }
}

NearTriangle::NearTriangle(const Corners& corners) : corners_(corners), min_(corners[0]), max_(corners[0]) {
    for (const btVector3& corner : corners) {
        min_.setMin(corner);
        max_.setMax(corner);
    }
}

btScalar NearTriangle::rounding(btScalar reach) const {
    btVector3 largest(reach, reach, reach);
    largest.setMax(-min_);
    largest.setMax(max_);
    return 4e-6F * (largest.x() + largest.y() + largest.z());
}

std::optional<Touch> NearTriangle::touch(const btVector3& centre, btScalar radius, btScalar margin) {
    const Planes& planes = planes_ ? *planes_ : planes_.emplace(corners_);
    const btScalar reach = radius + margin;
    const btScalar height = (centre - corners_[0]).dot(planes.normal);
    const btScalar beyond = std::max({(centre - corners_[0]).dot(planes.outward[0]),
                                      (centre - corners_[1]).dot(planes.outward[1]),
                                      (centre - corners_[2]).dot(planes.outward[2])});
    const btScalar doubt = rounding(reach) * planes.thinness;
    if (btFabs(height) >= reach ||
        (beyond > 0 && height * height + beyond * beyond > (reach + doubt) * (reach + doubt))) {
        return std::nullopt;
    }
    if (roundsLikeBullet && beyond < -doubt) {
        const btVector3 foot = centre - planes.normal * height;
        if (const btScalar squared = (centre - foot).length2();
            squared > SIMD_EPSILON && squared < reach * reach) {
            const btScalar distance = btSqrt(squared);
            return Touch{foot, (centre - foot) / distance, -(radius - distance)};
        }
    }
    return touchByBullet(corners_, centre, radius, margin);
}

} // namespace tiltlab::rolling
