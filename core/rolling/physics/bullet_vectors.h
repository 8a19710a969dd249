// Points to and from Bullet's vectors, and what is assumed of their arithmetic.
#pragma once

#include "core/world/scene.h"

#include <LinearMath/btVector3.h>

#include <type_traits>

namespace tiltlab::rolling {

static_assert(std::is_same_v<btScalar, float>, "the weight study is calibrated on single-precision Bullet");

/// Whether our shorter ways to Bullet's results are known to give the same bits. On other processors Bullet
/// may have been compiled with fused multiply-adds.
#ifdef __x86_64__
inline constexpr bool roundsLikeBullet = BT_BULLET_VERSION == 324;
#else
inline constexpr bool roundsLikeBullet = false;
#endif

inline btVector3 toBullet(Point point) {
    return {point.x, point.y, point.z};
}

inline Point toPoint(const btVector3& vector) {
    return {vector.x(), vector.y(), vector.z()};
}

} // namespace tiltlab::rolling
