// Bullet's world, with a shorter way through a step for one ball among bodies that it cannot push.
#pragma once

#include "core/rolling/physics/ball_solver.h"

#include <BulletDynamics/Dynamics/btDiscreteDynamicsWorld.h>

namespace tiltlab::rolling {

class DynamicsWorld : public btDiscreteDynamicsWorld {
public:
    using btDiscreteDynamicsWorld::btDiscreteDynamicsWorld;
    /// Bullet's own world never releases the predictive contacts of a last, fast step.
    ~DynamicsWorld() override { releasePredictiveContacts(); }

    /// Gives what stepSimulation gives, bit for bit, in a world that has never had another ball. It leaves
    /// out islands, sleeping, and a prediction of the ball's turn that nothing reads.
    void stepLoneBall(btRigidBody& ball, btScalar seconds);

    // For a snapshot.
    using btDiscreteDynamicsWorld::releasePredictiveContacts;
    btAlignedObjectArray<btPersistentManifold*>& predictiveManifolds() { return m_predictiveManifolds; }

protected:
    /// Bullet would take a moving body's velocity from its last step, and meet the ball with it a step late.
    void saveKinematicState(btScalar /*seconds*/) override {}

private:
    bool pairsCanMatter() const;
    void findContacts();
    void solve(btRigidBody& ball);

    btScalar dampedSeconds_ = 0; ///< the step for which the two factors of damping hold
    btScalar linearKept_ = 1;
    btScalar angularKept_ = 1;
    btAlignedObjectArray<btPersistentManifold*> manifolds_;
    BallSolver ballSolver_;
};

} // namespace tiltlab::rolling
