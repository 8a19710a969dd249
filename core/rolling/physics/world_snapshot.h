// A Bullet world between two steps, with all its hidden state, so that a restored world steps on to the same
// bits. It holds no pointer into its world, and fits any other that was made of the same objects.
#pragma once

#include "core/rolling/physics/broadphase_snapshot.h"
#include "core/rolling/physics/dynamics_world.h"

#include <BulletCollision/NarrowPhaseCollision/btPersistentManifold.h>

namespace tiltlab::rolling {

class WorldSnapshot {
public:
    WorldSnapshot(DynamicsWorld& world, CollisionObjects objects);

    void restore(DynamicsWorld& world, CollisionObjects objects) const;

private:
    /// Of a ball, or of a body that moves.
    struct BodyState {
        btTransform transform;
        btTransform predicted; ///< Bullet's interpolation transform, which widens the body's bounds
        btVector3 velocity;
        btVector3 spin;
        int object = 0;
        int activation = 0;
        bool inWorld = true;
    };

    /// Who makes a manifold, and releases it.
    enum class Owner : std::uint8_t { Pair, SeamFilter, Prediction };

    /// The contacts of two objects, with the impulses that warm-start the solver.
    struct Manifold {
        Owner owner = Owner::Pair;
        std::array<int, 2> objects{};
        int place = 0;    ///< in the dispatcher's list
        int contacts = 0; ///< how many of `points_` are its own
    };

    void add(Owner owner, const btPersistentManifold& manifold);
    void restoreBodies(DynamicsWorld& world, CollisionObjects objects) const;
    void restoreManifolds(DynamicsWorld& world, CollisionObjects objects) const;

    std::vector<BodyState> bodies_;
    std::vector<int> objectOrder_;
    std::vector<int> ballOrder_;
    BroadphaseSnapshot broadphase_;
    std::vector<Manifold> manifolds_; ///< each owner's in the owner's order
    std::vector<btManifoldPoint> points_;
};

} // namespace tiltlab::rolling
