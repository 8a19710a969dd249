// Sequential impulses for one ball on bodies that stand still. It rounds as Bullet's general solver does, so
// that both give the same velocities, bit for bit; a test compares them.
#pragma once

#include <BulletCollision/NarrowPhaseCollision/btPersistentManifold.h>
#include <BulletDynamics/ConstraintSolver/btContactSolverInfo.h>
#include <BulletDynamics/Dynamics/btRigidBody.h>

#include <span>
#include <vector>

namespace tiltlab::rolling {

class BallSolver {
public:
    using Manifolds = std::span<btPersistentManifold* const>;

    /// False if a moving body touches the ball, and with a build of Bullet that may round in another way.
    static bool canSolve(const btRigidBody& ball, Manifolds manifolds);

    /// Gives the ball its velocities after gravity and the contacts, which are taken in their order.
    void solve(btRigidBody& ball, Manifolds manifolds, const btContactSolverInfo& settings);

private:
    struct Motion {
        btVector3 linear{0, 0, 0};
        btVector3 angular{0, 0, 0};
    };

    /// One direction in which a contact pushes the ball.
    struct Row {
        Row(const btRigidBody& ball, const btVector3& arm, const btVector3& direction);

        btScalar speedOf(const Motion& motion) const;
        void apply(btScalar amount, Motion& change) const;
        /// Moves the impulse toward the wanted one, within its bounds. Returns whether it has changed.
        bool relax(Motion& change, btScalar least, btScalar most);

        Motion jacobian;
        Motion response; ///< to a unit of impulse
        btScalar effectiveMass = 0;
        btScalar wanted = 0; ///< the impulse that would do if there were no other row
        btScalar impulse = 0;
    };

    struct Contact {
        /// `free` is the ball's motion after this step if nothing touched it.
        Contact(btManifoldPoint& touched, const btRigidBody& ball, const Motion& free,
                const btContactSolverInfo& settings);

        btManifoldPoint* point;
        btVector3 arm; ///< from the ball's centre
        Row normal;
        Row friction;
    };

    bool relaxAll(Motion& change);

    std::vector<Contact> contacts_;
};

} // namespace tiltlab::rolling
