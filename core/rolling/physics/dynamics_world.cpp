#include "core/rolling/physics/dynamics_world.h"

#include "core/rolling/physics/object_wrapper.h"

#include <btBulletDynamicsCommon.h>

namespace tiltlab::rolling {

/// The order in which pairs come and go is the order in which the solver takes their contacts. With one still
/// body there is no order, and its pair may as well stay, provided that a contact ends within the bounds'
/// margin.
bool DynamicsWorld::pairsCanMatter() const {
    return m_collisionObjects.size() != 2 || m_collisionObjects[0]->isKinematicObject() ||
           getBroadphase()->getOverlappingPairCache()->getNumOverlappingPairs() != 1 ||
           m_dispatcher1->getNumManifolds() != 1 ||
           m_dispatcher1->getManifoldByIndexInternal(0)->getContactBreakingThreshold() >
               gContactBreakingThreshold;
}

void DynamicsWorld::findContacts() {
    btBroadphasePairArray& pairs = getPairCache()->getOverlappingPairArray();
    if (pairs.size() != 1 || pairs[0].m_algorithm == nullptr) {
        return m_dispatcher1->dispatchAllCollisionPairs(getPairCache(), m_dispatchInfo, m_dispatcher1);
    }
    const btCollisionObjectWrapper body =
        wrapperOf(static_cast<btCollisionObject*>(pairs[0].m_pProxy0->m_clientObject));
    const btCollisionObjectWrapper ball =
        wrapperOf(static_cast<btCollisionObject*>(pairs[0].m_pProxy1->m_clientObject));
    btManifoldResult result(&body, &ball);
    pairs[0].m_algorithm->processCollision(&body, &ball, m_dispatchInfo, &result);
}

void DynamicsWorld::solve(btRigidBody& ball) {
    manifolds_.resizeNoInitialize(0);
    for (int i = 0; i < m_dispatcher1->getNumManifolds(); ++i) {
        manifolds_.push_back(m_dispatcher1->getManifoldByIndexInternal(i));
    }
    // Bullet sorts them by island, and its sort shuffles equals.
    manifolds_.quickSort(
        [](const btPersistentManifold* /*a*/, const btPersistentManifold* /*b*/) { return false; });
    const std::span manifolds(manifolds_.size() > 0 ? &manifolds_[0] : nullptr, manifolds_.size());
    if (BallSolver::canSolve(ball, manifolds)) {
        return ballSolver_.solve(ball, manifolds, m_solverInfo);
    }
    btCollisionObject* island = &ball;
    m_constraintSolver->solveGroup(&island, 1, manifolds.data(), manifolds_.size(), nullptr, 0, m_solverInfo,
                                   nullptr, m_dispatcher1);
}

void DynamicsWorld::stepLoneBall(btRigidBody& ball, btScalar seconds) {
    if (seconds != dampedSeconds_) {
        dampedSeconds_ = seconds;
        linearKept_ = btPow(1 - ball.getLinearDamping(), seconds);
        angularKept_ = btPow(1 - ball.getAngularDamping(), seconds);
    }
    const btVector3 velocity = ball.getLinearVelocity() * linearKept_;
    const btVector3& position = ball.getWorldTransform().getOrigin();
    const btVector3 predicted = position + velocity * seconds;
    if ((predicted - position).length2() > ball.getCcdSquareMotionThreshold() ||
        m_predictiveManifolds.size() > 0) {
        stepSimulation(seconds, 0);
        return;
    }

    ball.applyGravity();
    ball.setLinearVelocity(velocity);
    ball.setAngularVelocity(ball.getAngularVelocity() * angularKept_);
    if (pairsCanMatter()) {
        ball.getInterpolationWorldTransform().setOrigin(predicted);
        updateSingleAabb(&ball);
        computeOverlappingPairs();
    }
    findContacts();
    m_solverInfo.m_timeStep = seconds;
    solve(ball);
    btRigidBody* moved = &ball;
    integrateTransformsInternal(&moved, 1, seconds);
    ball.clearForces();
}

} // namespace tiltlab::rolling
