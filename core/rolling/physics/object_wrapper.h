// A whole object, in the form in which Bullet's narrow phase takes it.
#pragma once

#include <BulletCollision/CollisionDispatch/btCollisionObject.h>
#include <BulletCollision/CollisionDispatch/btCollisionObjectWrapper.h>

namespace tiltlab::rolling {

inline btCollisionObjectWrapper wrapperOf(const btCollisionObject* object) {
    return {nullptr, object->getCollisionShape(), object, object->getWorldTransform(), -1, -1};
}

} // namespace tiltlab::rolling
