// Contacts between the ball and the stage, without the false ones at a mesh's seams.
//
// Bullet meets each triangle on its own. Near a seam the ball therefore also touches the edge of the next
// triangle, whose slanted normal makes it hop and drift. Such a contact lies in the tangent plane of a deeper
// one, which a real obstacle's never does.
#pragma once

#include <BulletCollision/CollisionDispatch/btCollisionDispatcher.h>
#include <BulletCollision/CollisionShapes/btSphereShape.h>

#include <vector>

namespace tiltlab::rolling {

/// A dispatcher for worlds in which spheres meet each other, and triangle meshes that they cannot push. A
/// sphere's user index is its number.
class SeamFilter : public btCollisionDispatcher {
public:
    using btCollisionDispatcher::btCollisionDispatcher;
    ~SeamFilter() override;
    SeamFilter(const SeamFilter&) = delete;
    SeamFilter& operator=(const SeamFilter&) = delete;

    void dispatchAllCollisionPairs(btOverlappingPairCache* pairs, const btDispatcherInfo& info,
                                   btDispatcher* dispatcher) override;

private:
    struct Contact {
        btVector3 point; ///< on the body
        btVector3 normal;
        btScalar distance = 0; ///< negative when the ball is sunk in
        btPersistentManifold* manifold = nullptr;
    };

    struct Ball {
        std::vector<btPersistentManifold*> manifolds; ///< one for each body that it has come near
        std::vector<Contact> contacts;                ///< a member only so that a frame allocates nothing
    };

    btPersistentManifold& manifoldFor(const btCollisionObject& ball, const btCollisionObject& body);
    void gather(btCollisionObject& ball, const btCollisionObject& body);
    static void keepRealOnes(std::vector<Contact>& contacts);
    static void keep(const Contact& contact);

    std::vector<Ball> balls_;
};

} // namespace tiltlab::rolling
