#include "core/rolling/physics/ball_solver.h"

#include "core/rolling/physics/bullet_vectors.h"

#include <algorithm>

namespace tiltlab::rolling {
namespace {

/// A sphere feels no gyroscopic torque, but Bullet works one out, and its rounding errors are part of every
/// run. With the same inertia about all axes, the matrix of its implicit step is diagonal.
btVector3 gyroscopicChange(const btRigidBody& ball, btScalar seconds) {
    const btScalar inertia = 1 / ball.getInvInertiaDiagLocal().x();
    const btScalar squared = inertia * inertia;
    const btScalar cubed = inertia * squared;
    const btQuaternion turn = ball.getWorldTransform().getRotation();
    const btVector3 own = quatRotate(turn.inverse(), ball.getAngularVelocity());
    const btVector3 torque = seconds * own.cross(inertia * own);
    const btVector3 slowing(torque.x() * squared, torque.y() * inertia * inertia,
                            torque.z() * inertia * inertia);
    return quatRotate(turn, own - slowing * (cubed > SIMD_EPSILON ? 1 / cubed : cubed)) -
           ball.getAngularVelocity();
}

/// The direction in which the ball slips at a contact, or any along the surface if it does not.
btVector3 slipDirection(const btVector3& normal, const btVector3& velocity) {
    btVector3 slip = velocity - normal * normal.dot(velocity);
    if (const btScalar squared = slip.length2(); squared > SIMD_EPSILON) {
        return slip * (1 / btSqrt(squared));
    }
    btVector3 across;
    btPlaneSpace1(normal, slip, across);
    return slip;
}

} // namespace

bool BallSolver::canSolve(const btRigidBody& ball, Manifolds manifolds) {
    constexpr btScalar leastInverseMass = 1e-6F; // Bullet takes a heavier ball for a still one
    return roundsLikeBullet && ball.getInvMass() > leastInverseMass &&
           std::ranges::all_of(manifolds, [&](const btPersistentManifold* manifold) {
               return manifold->getNumContacts() == 0 ||
                      (manifold->getBody0() == &ball && !manifold->getBody1()->isKinematicObject());
           });
}

BallSolver::Row::Row(const btRigidBody& ball, const btVector3& arm, const btVector3& direction)
    : jacobian{direction, arm.cross(direction)},
      response{direction * ball.getInvMass(), ball.getInvInertiaTensorWorld() * jacobian.angular},
      effectiveMass(1 / (ball.getInvMass() + direction.dot(response.angular.cross(arm)))) {}

btScalar BallSolver::Row::speedOf(const Motion& motion) const {
    return jacobian.linear.dot(motion.linear) + jacobian.angular.dot(motion.angular);
}

void BallSolver::Row::apply(btScalar amount, Motion& change) const {
    change.linear += response.linear * amount;
    change.angular += response.angular * amount;
}

bool BallSolver::Row::relax(Motion& change, btScalar least, btScalar most) {
    btScalar more = wanted - speedOf(change) * effectiveMass;
    btScalar total = impulse + more;
    if (total < least || total > most) {
        total = total < least ? least : most;
        more = total - impulse;
    }
    impulse = total;
    apply(more, change);
    const auto speed = static_cast<btScalar>(more * (1.0 / effectiveMass));
    return speed * speed > 0;
}

BallSolver::Contact::Contact(btManifoldPoint& touched, const btRigidBody& ball, const Motion& free,
                             const btContactSolverInfo& settings)
    : point(&touched),
      arm(touched.getPositionWorldOnA() - ball.getWorldTransform().getOrigin()),
      normal(ball, arm, touched.m_normalWorldOnB),
      friction(ball, arm, slipDirection(touched.m_normalWorldOnB, free.linear + free.angular.cross(arm))) {
    const btScalar approach = -touched.m_normalWorldOnB.dot(ball.getVelocityInLocalPoint(arm));
    const btScalar bounce =
        approach < settings.m_restitutionVelocityThreshold ? 0 : touched.m_combinedRestitution * approach;
    const btScalar shortfall = bounce - normal.speedOf(free);
    const btScalar gap = touched.getDistance();
    const btScalar perSecond = 1 / settings.m_timeStep;
    const btScalar mass = normal.effectiveMass;
    normal.wanted = gap > 0 ? (shortfall - gap * perSecond) * mass
                            : -gap * settings.m_erp2 * perSecond * mass + shortfall * mass;
    normal.impulse = touched.m_appliedImpulse * settings.m_warmstartingFactor;
    friction.wanted = -friction.speedOf({free.linear, ball.getAngularVelocity()}) * friction.effectiveMass;
}

bool BallSolver::relaxAll(Motion& change) {
    bool changed = false;
    for (Contact& contact : contacts_) {
        changed |= contact.normal.relax(change, 0, SIMD_INFINITY);
    }
    for (Contact& contact : contacts_) {
        if (contact.normal.impulse > 0) {
            const btScalar grip = contact.point->m_combinedFriction * contact.normal.impulse;
            changed |= contact.friction.relax(change, -grip, grip);
        }
    }
    return changed;
}

[[gnu::flatten]] void BallSolver::solve(btRigidBody& ball, Manifolds manifolds,
                                        const btContactSolverInfo& settings) {
    const Motion given{ball.getTotalForce() * ball.getInvMass() * settings.m_timeStep,
                       gyroscopicChange(ball, settings.m_timeStep)};
    const Motion free{ball.getLinearVelocity() + given.linear, ball.getAngularVelocity() + given.angular};
    Motion change;
    contacts_.clear();
    for (btPersistentManifold* manifold : manifolds) {
        for (int i = 0; i < manifold->getNumContacts(); ++i) {
            const Row& normal =
                contacts_.emplace_back(manifold->getContactPoint(i), ball, free, settings).normal;
            normal.apply(normal.impulse, change);
        }
    }
    for (int iteration = 0; iteration < settings.m_numIterations && relaxAll(change);) {
        ++iteration;
    }
    for (const Contact& contact : contacts_) {
        contact.point->m_appliedImpulse = contact.normal.impulse;
        contact.point->m_appliedImpulseLateral1 = contact.friction.impulse;
        contact.point->m_lateralFrictionDir1 = contact.friction.jacobian.linear;
    }
    ball.setLinearVelocity(ball.getLinearVelocity() + change.linear + given.linear);
    ball.setAngularVelocity(ball.getAngularVelocity() + change.angular + given.angular);
}

} // namespace tiltlab::rolling
