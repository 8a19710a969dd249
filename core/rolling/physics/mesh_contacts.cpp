#include "core/rolling/physics/mesh_contacts.h"

#include "core/rolling/physics/near_triangles.h"

#include <BulletCollision/CollisionDispatch/SphereTriangleDetector.h>
#include <BulletCollision/CollisionDispatch/btCollisionDispatcher.h>
#include <BulletCollision/CollisionDispatch/btCollisionObjectWrapper.h>
#include <BulletCollision/CollisionDispatch/btConvexConcaveCollisionAlgorithm.h>
#include <BulletCollision/CollisionDispatch/btManifoldResult.h>
#include <BulletCollision/CollisionShapes/btSphereShape.h>
#include <BulletCollision/CollisionShapes/btTriangleShape.h>

#include <algorithm>

namespace tiltlab::rolling {
namespace {

using Wrapper = btCollisionObjectWrapper;

/// Several times what rounding can do to a distance among these points.
btScalar roundingAmong(const NearTriangles::Corners& corners, btScalar radius) {
    btVector3 largest(radius, radius, radius);
    for (const btVector3& corner : corners) {
        largest.setMax(corner.absolute());
    }
    return 4e-6F * (largest.x() + largest.y() + largest.z());
}

/// The mesh is the first of the two, since bodies enter the world before balls.
class SphereOnMesh : public btCollisionAlgorithm {
public:
    SphereOnMesh(const btCollisionAlgorithmConstructionInfo& info, const Wrapper* mesh, const Wrapper* ball)
        : btCollisionAlgorithm(info),
          own_(info.m_dispatcher1, mesh, ball, true),
          sphere_(static_cast<const btSphereShape*>(ball->getCollisionShape())->getRadius()),
          near_(*mesh->getCollisionShape(), sphere_.getRadius()) {}

    void processCollision(const Wrapper* mesh, const Wrapper* ball, const btDispatcherInfo& info,
                          btManifoldResult* result) override {
        const btTransform& toWorld = mesh->getWorldTransform();
        const btVector3& position = ball->getWorldTransform().getOrigin();
        const btScalar threshold = own_.m_manifoldPtr->getContactBreakingThreshold();
        const btVector3 reach = btVector3(1, 1, 1) * sphere_.getRadius();
        // Bullet finds the ball's place in the mesh in these two ways, which round differently.
        const btVector3 middle = toWorld.inverse() * position;
        const btVector3 centre = toWorld.invXform(position);

        result->setPersistentManifold(own_.m_manifoldPtr);
        near_.forEachIn(middle - reach, middle + reach, [&](NearTriangles::Corners& corners) {
            btVector3 point;
            btVector3 normal;
            btScalar distance = 0;
            btScalar unusedTime = 0;
            std::ranges::copy(corners, std::begin(triangle_.m_vertices1));
            if (!SphereTriangleDetector(&sphere_, &triangle_, threshold)
                     .collide(centre, point, normal, distance, unusedTime, threshold)) {
                return;
            }
            if (distance + roundingAmong(corners, sphere_.getRadius() + position.length()) < threshold) {
                result->addContactPoint(toWorld.getBasis() * normal, toWorld * point, distance);
            } else { // whether it counts hangs on the last bit of a further test of Bullet's
                own_.setTimeStepAndCounters(0, info, ball, mesh, result);
                own_.processTriangle(corners.data(), 0, 0);
            }
        });
        result->refreshContactPoints();
    }

    btScalar calculateTimeOfImpact(btCollisionObject* /*mesh*/, btCollisionObject* /*ball*/,
                                   const btDispatcherInfo& /*info*/, btManifoldResult* /*result*/) override {
        return 1; // a discrete world never asks
    }

    void getAllContactManifolds(btManifoldArray& manifolds) override {
        manifolds.push_back(own_.m_manifoldPtr);
    }

private:
    btConvexTriangleCallback own_; ///< Bullet's, which also makes and releases the manifold
    btSphereShape sphere_;
    btTriangleShape triangle_;
    NearTriangles near_;
};

struct Maker : btCollisionAlgorithmCreateFunc {
    btCollisionAlgorithm* CreateCollisionAlgorithm(btCollisionAlgorithmConstructionInfo& info,
                                                   const Wrapper* mesh, const Wrapper* ball) override {
        return new (info.m_dispatcher1->allocateCollisionAlgorithm(sizeof(SphereOnMesh)))
            SphereOnMesh(info, mesh, ball);
    }
};

} // namespace

int meshContactsSize() {
    return sizeof(SphereOnMesh);
}

void useQuickMeshContacts(btCollisionDispatcher& dispatcher) {
    static Maker maker;
    dispatcher.registerCollisionCreateFunc(TRIANGLE_MESH_SHAPE_PROXYTYPE, SPHERE_SHAPE_PROXYTYPE, &maker);
}

} // namespace tiltlab::rolling
