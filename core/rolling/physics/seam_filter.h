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

/// A dispatcher for worlds in which one sphere meets triangle meshes that it cannot push.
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

    btPersistentManifold& manifoldFor(const btCollisionObject& ball, const btCollisionObject& body);
    void gather(btCollisionObject& ball, const btCollisionObject& body);
    static void keep(const Contact& contact);

    std::vector<btPersistentManifold*> manifolds_; ///< one for each body that the ball has come near
    std::vector<Contact> contacts_;                ///< a member only so that a frame allocates nothing
};

} // namespace tiltlab::rolling
