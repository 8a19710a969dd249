#include "core/rolling/physics/mesh_contacts.h"

#include "core/rolling/physics/near_triangles.h"

#include <BulletCollision/CollisionDispatch/btCollisionDispatcher.h>
#include <BulletCollision/CollisionDispatch/btCollisionObjectWrapper.h>
#include <BulletCollision/CollisionDispatch/btConvexConcaveCollisionAlgorithm.h>
#include <BulletCollision/CollisionDispatch/btManifoldResult.h>
#include <BulletCollision/CollisionShapes/btSphereShape.h>

namespace tiltlab::rolling {
namespace {

using Wrapper = btCollisionObjectWrapper;

/// The mesh is the first of the two, since bodies enter the world before balls.
class SphereOnMesh : public btCollisionAlgorithm {
public:
    SphereOnMesh(const btCollisionAlgorithmConstructionInfo& info, const Wrapper* mesh, const Wrapper* ball)
        : btCollisionAlgorithm(info),
          own_(info.m_dispatcher1, mesh, ball, true),
          radius_(static_cast<const btSphereShape*>(ball->getCollisionShape())->getRadius()),
          near_(*mesh->getCollisionShape(), radius_) {}

    void processCollision(const Wrapper* mesh, const Wrapper* ball, const btDispatcherInfo& info,
                          btManifoldResult* result) override {
        const btTransform& toWorld = mesh->getWorldTransform();
        const btVector3& position = ball->getWorldTransform().getOrigin();
        const btScalar threshold = own_.m_manifoldPtr->getContactBreakingThreshold();
        const btVector3 reach = btVector3(1, 1, 1) * radius_;
        // Bullet finds the ball's place in the mesh in these two ways, which round differently.
        const btVector3 middle = toWorld.inverse() * position;
        const btVector3 centre = toWorld.invXform(position);

        result->setPersistentManifold(own_.m_manifoldPtr);
        near_.forEachIn(middle - reach, middle + reach, [&](NearTriangle& triangle) {
            const std::optional<Touch> touch = triangle.touch(centre, radius_, threshold);
            if (!touch) {
                return;
            }
            if (touch->distance + triangle.rounding(radius_ + position.length()) < threshold) {
                result->addContactPoint(toWorld.getBasis() * touch->normal, toWorld * touch->point,
                                        touch->distance);
            } else { // whether it counts hangs on the last bit of a further test of Bullet's
                NearTriangle::Corners corners = triangle.corners();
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
    btScalar radius_;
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
