#include "core/rolling/physics/world_snapshot.h"

#include "core/rolling/physics/seam_filter.h"

#include <btBulletDynamicsCommon.h>

namespace tiltlab::rolling {
namespace {

btDbvtBroadphase& broadphaseOf(DynamicsWorld& world) {
    return *static_cast<btDbvtBroadphase*>(world.getBroadphase());
}

SeamFilter* seamFilterOf(DynamicsWorld& world) {
    return dynamic_cast<SeamFilter*>(world.getDispatcher());
}

/// The algorithms of spheres, and of a sphere and a mesh, each make one manifold as they are made.
btPersistentManifold* manifoldOf(btCollisionAlgorithm& algorithm) {
    btManifoldArray manifolds;
    algorithm.getAllContactManifolds(manifolds);
    return manifolds[0];
}

btPersistentManifold* makeAlgorithm(DynamicsWorld& world, btCollisionObject& one, btCollisionObject& other) {
    btBroadphasePair& pair =
        *world.getPairCache()->findPair(one.getBroadphaseHandle(), other.getBroadphaseHandle());
    const auto wrap = [](const btBroadphaseProxy* proxy) {
        const auto* object = static_cast<const btCollisionObject*>(proxy->m_clientObject);
        return btCollisionObjectWrapper(nullptr, object->getCollisionShape(), object,
                                        object->getWorldTransform(), -1, -1);
    };
    const btCollisionObjectWrapper first = wrap(pair.m_pProxy0);
    const btCollisionObjectWrapper second = wrap(pair.m_pProxy1);
    pair.m_algorithm =
        world.getDispatcher()->findAlgorithm(&first, &second, nullptr, BT_CONTACT_POINT_ALGORITHMS);
    return manifoldOf(*pair.m_algorithm);
}

void forgetContacts(DynamicsWorld& world) {
    world.releasePredictiveContacts();
    if (SeamFilter* filter = seamFilterOf(world)) {
        filter->forgetAll();
    }
    for (btBroadphasePairArray& pairs = world.getPairCache()->getOverlappingPairArray(); pairs.size() > 0;) {
        const btBroadphasePair& last = pairs[pairs.size() - 1];
        world.getPairCache()->removeOverlappingPair(last.m_pProxy0, last.m_pProxy1, world.getDispatcher());
    }
}

} // namespace

WorldSnapshot::WorldSnapshot(DynamicsWorld& world, CollisionObjects objects)
    : broadphase_(broadphaseOf(world)) {
    for (const btCollisionObject* object : objects) {
        if (const btRigidBody& body = *btRigidBody::upcast(object);
            !body.isStaticObject() || body.isKinematicObject()) {
            bodies_.push_back({body.getWorldTransform(), body.getInterpolationWorldTransform(),
                               body.getLinearVelocity(), body.getAngularVelocity(), numberOf(object),
                               body.getActivationState(), body.isInWorld()});
        }
    }
    for (int i = 0; i < world.getNumCollisionObjects(); ++i) {
        objectOrder_.push_back(numberOf(world.getCollisionObjectArray()[i]));
    }
    for (int i = 0; i < world.getNonStaticRigidBodies().size(); ++i) {
        ballOrder_.push_back(numberOf(world.getNonStaticRigidBodies()[i]));
    }

    const btBroadphasePairArray& pairs = world.getPairCache()->getOverlappingPairArray();
    for (int i = 0; i < pairs.size(); ++i) {
        if (pairs[i].m_algorithm != nullptr) {
            add(Owner::Pair, *manifoldOf(*pairs[i].m_algorithm));
        }
    }
    if (const SeamFilter* filter = seamFilterOf(world)) {
        for (const btPersistentManifold* manifold : filter->manifolds()) {
            add(Owner::SeamFilter, *manifold);
        }
    }
    for (int i = 0; i < world.predictiveManifolds().size(); ++i) {
        add(Owner::Prediction, *world.predictiveManifolds()[i]);
    }
}

void WorldSnapshot::add(Owner owner, const btPersistentManifold& manifold) {
    manifolds_.push_back({owner,
                          {numberOf(manifold.getBody0()), numberOf(manifold.getBody1())},
                          manifold.m_index1a,
                          manifold.getNumContacts()});
    for (int i = 0; i < manifold.getNumContacts(); ++i) {
        points_.push_back(manifold.getContactPoint(i));
    }
}

void WorldSnapshot::restoreBodies(DynamicsWorld& world, CollisionObjects objects) const {
    for (const BodyState& saved : bodies_) {
        btRigidBody& body = *btRigidBody::upcast(objects[saved.object]);
        body.setWorldTransform(saved.transform);
        body.setInterpolationWorldTransform(saved.predicted);
        body.setLinearVelocity(saved.velocity);
        body.setAngularVelocity(saved.spin);
        body.updateInertiaTensor();
        body.forceActivationState(saved.activation);
        if (body.isInWorld() != saved.inWorld) {
            saved.inWorld ? world.addRigidBody(&body) : world.removeRigidBody(&body);
        }
    }
    if (world.getPairCache()->getNumOverlappingPairs() > 0) { // those of a ball that has come back
        forgetContacts(world);
    }
    for (int place = 0; const int object : objectOrder_) {
        world.getCollisionObjectArray()[place] = objects[object];
        objects[object]->setWorldArrayIndex(place++);
    }
    for (int place = 0; const int object : ballOrder_) {
        world.getNonStaticRigidBodies()[place++] = btRigidBody::upcast(objects[object]);
    }
}

void WorldSnapshot::restoreManifolds(DynamicsWorld& world, CollisionObjects objects) const {
    btDispatcher& dispatcher = *world.getDispatcher();
    SeamFilter* filter = seamFilterOf(world);
    std::vector<btPersistentManifold*> inOrder(manifolds_.size());
    auto point = points_.begin();
    for (const Manifold& saved : manifolds_) {
        btCollisionObject& one = *objects[saved.objects[0]];
        btCollisionObject& other = *objects[saved.objects[1]];
        btPersistentManifold*& manifold = inOrder[saved.place];
        if (saved.owner == Owner::Pair) {
            manifold = makeAlgorithm(world, one, other);
        } else if (saved.owner == Owner::SeamFilter) {
            manifold = filter->manifoldOf(one, other);
        } else {
            manifold = dispatcher.getNewManifold(&one, &other);
            world.predictiveManifolds().push_back(manifold);
        }
        manifold->setBodies(&one, &other);
        manifold->setNumContacts(saved.contacts);
        for (int i = 0; i < saved.contacts; ++i) {
            manifold->getContactPoint(i) = *point++;
        }
    }
    for (int place = 0; btPersistentManifold * manifold : inOrder) {
        dispatcher.getInternalManifoldPointer()[place] = manifold;
        manifold->m_index1a = place++;
    }
}

void WorldSnapshot::restore(DynamicsWorld& world, CollisionObjects objects) const {
    forgetContacts(world);
    restoreBodies(world, objects);
    broadphase_.restore(broadphaseOf(world), objects);
    restoreManifolds(world, objects);
}

} // namespace tiltlab::rolling
