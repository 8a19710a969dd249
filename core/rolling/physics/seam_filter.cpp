#include "core/rolling/physics/seam_filter.h"

#include <BulletCollision/BroadphaseCollision/btOverlappingPairCache.h>
#include <BulletCollision/CollisionDispatch/SphereTriangleDetector.h>
#include <BulletCollision/CollisionShapes/btConcaveShape.h>
#include <BulletCollision/CollisionShapes/btTriangleShape.h>

#include <algorithm>
#include <utility>

namespace tiltlab::rolling {
namespace {

constexpr btScalar planeTolerance = 0.001F; // m

template <class Visit>
class TriangleVisitor : public btTriangleCallback {
public:
    explicit TriangleVisitor(Visit visit) : visit_(std::move(visit)) {}
    void processTriangle(btVector3* corners, int /*part*/, int /*index*/) override { visit_(corners); }

private:
    Visit visit_;
};

} // namespace

SeamFilter::~SeamFilter() {
    for (const Ball& ball : balls_) {
        for (btPersistentManifold* manifold : ball.manifolds) {
            btCollisionDispatcher::releaseManifold(manifold);
        }
    }
}

void SeamFilter::dispatchAllCollisionPairs(btOverlappingPairCache* pairs, const btDispatcherInfo& info,
                                           btDispatcher* /*dispatcher*/) {
    for (const Ball& ball : balls_) {
        std::ranges::for_each(ball.manifolds, &btPersistentManifold::clearManifold);
    }
    for (int i = 0; i < pairs->getNumOverlappingPairs(); ++i) {
        btBroadphasePair& pair = pairs->getOverlappingPairArray()[i];
        auto* ball = static_cast<btCollisionObject*>(pair.m_pProxy0->m_clientObject);
        auto* body = static_cast<btCollisionObject*>(pair.m_pProxy1->m_clientObject);
        if (ball->isStaticObject()) {
            std::swap(ball, body);
        }
        if (body->isStaticObject()) {
            gather(*ball, *body);
        } else {
            defaultNearCallback(pair, *this, info);
        }
    }
    std::ranges::for_each(balls_, keepRealOnes, &Ball::contacts);
}

/// The deepest contact that is left is real, and rules out all that lie in or under its plane.
void SeamFilter::keepRealOnes(std::vector<Contact>& contacts) {
    while (!contacts.empty()) {
        const Contact deepest = *std::ranges::min_element(contacts, {}, &Contact::distance);
        keep(deepest);
        std::erase_if(contacts, [&](const Contact& other) {
            const bool standsOut = (other.point - deepest.point).dot(deepest.normal) > planeTolerance;
            return !standsOut;
        });
    }
}

btPersistentManifold& SeamFilter::manifoldFor(const btCollisionObject& ball, const btCollisionObject& body) {
    balls_.resize(std::max<std::size_t>(balls_.size(), ball.getUserIndex() + 1));
    std::vector<btPersistentManifold*>& manifolds = balls_[ball.getUserIndex()].manifolds;
    const auto known = std::ranges::find(manifolds, &body, &btPersistentManifold::getBody1);
    return known != manifolds.end() ? **known : *manifolds.emplace_back(getNewManifold(&ball, &body));
}

void SeamFilter::gather(btCollisionObject& ball, const btCollisionObject& body) {
    btPersistentManifold& manifold = manifoldFor(ball, body);
    auto* sphere = static_cast<btSphereShape*>(ball.getCollisionShape());
    const btScalar margin = manifold.getContactBreakingThreshold();
    const btTransform& toWorld = body.getWorldTransform();
    const btVector3 centre = toWorld.invXform(ball.getWorldTransform().getOrigin());

    TriangleVisitor visitor([&](const btVector3* corners) {
        btTriangleShape triangle(corners[0], corners[1], corners[2]);
        Contact contact{.manifold = &manifold};
        btScalar unusedTime = 0;
        if (SphereTriangleDetector(sphere, &triangle, margin)
                .collide(centre, contact.point, contact.normal, contact.distance, unusedTime, margin)) {
            contact.point = toWorld * contact.point;
            contact.normal = toWorld.getBasis() * contact.normal;
            balls_[ball.getUserIndex()].contacts.push_back(contact);
        }
    });
    const btVector3 reach = btVector3(1, 1, 1) * (sphere->getRadius() + margin);
    static_cast<const btConcaveShape*>(body.getCollisionShape())
        ->processAllTriangles(&visitor, centre - reach, centre + reach);
}

void SeamFilter::keep(const Contact& contact) {
    const auto wrap = [](const btCollisionObject* object) {
        return btCollisionObjectWrapper(nullptr, object->getCollisionShape(), object,
                                        object->getWorldTransform(), -1, -1);
    };
    const btCollisionObjectWrapper ball = wrap(contact.manifold->getBody0());
    const btCollisionObjectWrapper body = wrap(contact.manifold->getBody1());
    btManifoldResult result(&ball, &body);
    result.setPersistentManifold(contact.manifold);
    result.addContactPoint(contact.normal, contact.point, contact.distance);
}

} // namespace tiltlab::rolling
