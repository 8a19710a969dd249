// Contacts between the ball and the stage, without the false ones at a mesh's seams.
//
// Bullet meets each triangle on its own. Near a seam the ball therefore also touches the edge of the next
// triangle, whose slanted normal makes it hop and drift. Such a contact lies in the tangent plane of a deeper
// one, which a real obstacle's never does.
#pragma once

#include "core/rolling/physics/near_triangles.h"

#include <BulletCollision/CollisionDispatch/btCollisionDispatcher.h>
#include <BulletCollision/CollisionShapes/btSphereShape.h>

#include <vector>

namespace tiltlab::rolling {

/// A dispatcher for worlds in which spheres meet each other, and triangle meshes that they cannot push. A
/// sphere's user index is its number.
class SeamFilter : public btCollisionDispatcher {
public:
    /// Unless it `keepsTriangles`, it asks the meshes for them whenever a ball has moved.
    SeamFilter(btCollisionConfiguration* configuration, bool keepsTriangles)
        : btCollisionDispatcher(configuration), keepsTriangles_(keepsTriangles) {}
    ~SeamFilter() override;
    SeamFilter(const SeamFilter&) = delete;
    SeamFilter& operator=(const SeamFilter&) = delete;

    void dispatchAllCollisionPairs(btOverlappingPairCache* pairs, const btDispatcherInfo& info,
                                   btDispatcher* dispatcher) override;

    /// Call for a ball that leaves the world. Bullet would stop at a manifold whose island is gone, and
    /// solve no contact of any later island.
    void forget(std::size_t ball);
    void forgetAll();

    /// The manifolds of balls with meshes, by ball and then in the order of their making.
    std::vector<const btPersistentManifold*> manifolds() const;
    /// The manifold of a ball with a mesh, which is made if there is none.
    btPersistentManifold* manifoldOf(const btCollisionObject& ball, const btCollisionObject& body) {
        return contactPairOf(ball, body).manifold;
    }

private:
    struct Contact : Touch { // in the world's coordinates
        btPersistentManifold* manifold = nullptr;
    };

    /// A ball and a body that it has come near.
    struct ContactPair {
        btPersistentManifold* manifold = nullptr;
        NearTriangles triangles;
    };

    struct Ball {
        std::vector<ContactPair> contactPairs;
        std::vector<Contact> contacts; ///< a member only so that a frame allocates nothing
    };

    ContactPair& contactPairOf(const btCollisionObject& ball, const btCollisionObject& body);
    void gather(const btCollisionObject& ball, const btCollisionObject& body);
    static void keepRealOnes(std::vector<Contact>& contacts);
    static void keep(const Contact& contact);

    bool keepsTriangles_;
    std::vector<Ball> balls_;
};

} // namespace tiltlab::rolling
