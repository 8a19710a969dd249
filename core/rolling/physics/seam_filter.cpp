#include "core/rolling/physics/seam_filter.h"

#include "core/rolling/physics/object_wrapper.h"

#include <BulletCollision/BroadphaseCollision/btOverlappingPairCache.h>
#include <BulletCollision/CollisionShapes/btSphereShape.h>

#include <algorithm>
#include <utility>

namespace tiltlab::rolling {
namespace {

constexpr btScalar planeTolerance = 0.001F; // m

} // namespace

SeamFilter::~SeamFilter() {
    forgetAll();
}

void SeamFilter::forgetAll() {
    for (std::size_t ball = 0; ball < balls_.size(); ++ball) {
        forget(ball);
    }
}

void SeamFilter::forget(std::size_t ball) {
    if (ball < balls_.size()) {
        for (const ContactPair& contactPair : balls_[ball].contactPairs) {
            btCollisionDispatcher::releaseManifold(contactPair.manifold);
        }
        balls_[ball].contactPairs.clear();
    }
}

std::vector<const btPersistentManifold*> SeamFilter::manifolds() const {
    std::vector<const btPersistentManifold*> all;
    for (const Ball& ball : balls_) {
        std::ranges::transform(ball.contactPairs, std::back_inserter(all), &ContactPair::manifold);
    }
    return all;
}

void SeamFilter::dispatchAllCollisionPairs(btOverlappingPairCache* pairs, const btDispatcherInfo& info,
                                           btDispatcher* /*dispatcher*/) {
    for (const Ball& ball : balls_) {
        std::ranges::for_each(ball.contactPairs, &btPersistentManifold::clearManifold,
                              &ContactPair::manifold);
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

SeamFilter::ContactPair& SeamFilter::contactPairOf(const btCollisionObject& ball,
                                                   const btCollisionObject& body) {
    balls_.resize(std::max<std::size_t>(balls_.size(), ball.getUserIndex() + 1));
    std::vector<ContactPair>& contactPairs = balls_[ball.getUserIndex()].contactPairs;
    for (ContactPair& known : contactPairs) {
        if (known.manifold->getBody1() == &body) {
            return known;
        }
    }
    const btScalar radius = static_cast<const btSphereShape*>(ball.getCollisionShape())->getRadius();
    return contactPairs.emplace_back(
        ContactPair{getNewManifold(&ball, &body), {*body.getCollisionShape(), keepsTriangles_ ? radius : 0}});
}

void SeamFilter::gather(const btCollisionObject& ball, const btCollisionObject& body) {
    ContactPair& contactPair = contactPairOf(ball, body);
    const btScalar radius = static_cast<const btSphereShape*>(ball.getCollisionShape())->getRadius();
    const btScalar margin = contactPair.manifold->getContactBreakingThreshold();
    const btTransform& toWorld = body.getWorldTransform();
    const btVector3 centre = toWorld.invXform(ball.getWorldTransform().getOrigin());
    const btVector3 reach = btVector3(1, 1, 1) * (radius + 2 * margin);

    contactPair.triangles.forEachIn(centre - reach, centre + reach, [&](NearTriangle& triangle) {
        if (const std::optional<Touch> touch = triangle.touch(centre, radius, margin)) {
            balls_[ball.getUserIndex()].contacts.push_back(
                {{toWorld * touch->point, toWorld.getBasis() * touch->normal, touch->distance},
                 contactPair.manifold});
        }
    });
}

void SeamFilter::keep(const Contact& contact) {

    const btCollisionObjectWrapper ball = wrapperOf(contact.manifold->getBody0());
    const btCollisionObjectWrapper body = wrapperOf(contact.manifold->getBody1());
    btManifoldResult result(&ball, &body);
    result.setPersistentManifold(contact.manifold);
    result.addContactPoint(contact.normal, contact.point, contact.distance);
}

} // namespace tiltlab::rolling
