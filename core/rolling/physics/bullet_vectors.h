// Points to and from Bullet's vectors.
#pragma once

#include "core/world/scene.h"

#include <LinearMath/btVector3.h>

#include <type_traits>

namespace tiltlab::rolling {

static_assert(std::is_same_v<btScalar, float>, "the weight study is calibrated on single-precision Bullet");

inline btVector3 toBullet(Point point) {
    return {point.x, point.y, point.z};
}

inline Point toPoint(const btVector3& vector) {
    return {vector.x(), vector.y(), vector.z()};
}

} // namespace tiltlab::rolling
