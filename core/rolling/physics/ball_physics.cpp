#include "core/rolling/physics/ball_physics.h"

#include "core/base/hash.h"
#include "core/rolling/physics/bullet_vectors.h"
#include "core/rolling/physics/seam_filter.h"

#include <btBulletDynamicsCommon.h>
#include <fmt/core.h>

#include <array>
#include <deque>

namespace tiltlab::rolling {
namespace {

/// Bullet's default pools take megabytes, which a fresh world for each run cannot afford. When a pool is
/// used up it falls back to the heap.
btDefaultCollisionConstructionInfo smallPools() {
    btDefaultCollisionConstructionInfo info;
    info.m_defaultMaxPersistentManifoldPoolSize = 8;
    info.m_defaultMaxCollisionAlgorithmPoolSize = 8;
    return info;
}

btRigidBody::btRigidBodyConstructionInfo bodyInfo(btCollisionShape& shape, double mass,
                                                  const Surface& surface) {
    btRigidBody::btRigidBodyConstructionInfo info(static_cast<btScalar>(mass), nullptr, &shape);
    if (mass > 0) {
        shape.calculateLocalInertia(info.m_mass, info.m_localInertia);
    }
    info.m_friction = static_cast<btScalar>(surface.friction);
    info.m_restitution = static_cast<btScalar>(surface.restitution);
    return info;
}

/// Bullet's own world never releases the predictive contacts of a last, fast step.
class DynamicsWorld : public btDiscreteDynamicsWorld {
public:
    using btDiscreteDynamicsWorld::btDiscreteDynamicsWorld;
    ~DynamicsWorld() override { releasePredictiveContacts(); }
};

} // namespace

struct BallPhysics::Parts {
    explicit Parts(const BallDefinition& definition)
        : sphere(static_cast<btScalar>(definition.radius)),
          ball(bodyInfo(sphere, definition.mass, definition.surface)),
          dispatcher(definition.smoothSeams ? std::make_unique<SeamFilter>(&configuration)
                                            : std::make_unique<btCollisionDispatcher>(&configuration)) {}

    // The world comes last, since its destructor reaches into all the others.
    btSphereShape sphere;
    btRigidBody ball;
    std::deque<btRigidBody> bodies;
    btDefaultCollisionConfiguration configuration{smallPools()};
    std::unique_ptr<btCollisionDispatcher> dispatcher;
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
    DynamicsWorld world{dispatcher.get(), &broadphase, &solver, &configuration};
};

BallPhysics::BallPhysics(const BallDefinition& ball, const std::vector<BodyDefinition>& bodies)
    : parts_(std::make_unique<Parts>(ball)) {
    btDiscreteDynamicsWorld& world = parts_->world;
    world.getSolverInfo().m_splitImpulse = 0; // as in Panda3D, on which the weight study ran
    world.setForceUpdateAllAabbs(false);      // still bodies stay where they are
    for (const BodyDefinition& body : bodies) {
        world.addRigidBody(&parts_->bodies.emplace_back(bodyInfo(body.solid->shape(), 0, body.surface)));
    }

    btRigidBody& rigid = parts_->ball;
    rigid.setCenterOfMassTransform(btTransform(btQuaternion::getIdentity(), toBullet(ball.position)));
    rigid.setLinearVelocity(toBullet(ball.velocity));
    rigid.setDamping(static_cast<btScalar>(ball.linearDamping), static_cast<btScalar>(ball.angularDamping));
    rigid.setActivationState(DISABLE_DEACTIVATION);
    // A ball that moves more than its radius in a step would pass through a sheet. Sweeping from just under
    // that speed leaves slower runs exactly as they are.
    rigid.setCcdMotionThreshold(static_cast<btScalar>(0.9 * ball.radius));
    rigid.setCcdSweptSphereRadius(static_cast<btScalar>(0.5 * ball.radius));
    world.addRigidBody(&rigid);
}

BallPhysics::~BallPhysics() = default;

void BallPhysics::step(Point gravity, double seconds) {
    parts_->ball.setGravity(toBullet(gravity));
    parts_->world.stepSimulation(static_cast<btScalar>(seconds), 0);
}

Point BallPhysics::position() const {
    return toPoint(parts_->ball.getCenterOfMassPosition());
}

Point BallPhysics::velocity() const {
    return toPoint(parts_->ball.getLinearVelocity());
}

Pose BallPhysics::pose() const {
    const btQuaternion turn = parts_->ball.getOrientation();
    return {position(), {turn.w(), turn.x(), turn.y(), turn.z()}};
}

bool BallPhysics::onGround() const {
    constexpr btScalar leastUpward = 0.1F; // steeper than 84 degrees is a wall
    const btCollisionDispatcher& dispatcher = *parts_->dispatcher;
    for (int i = 0; i < dispatcher.getNumManifolds(); ++i) {
        const btPersistentManifold& manifold = *dispatcher.getManifoldByIndexInternal(i);
        const btScalar towardBall = manifold.getBody0() == &parts_->ball ? 1 : -1;
        for (int j = 0; j < manifold.getNumContacts(); ++j) {
            if (towardBall * manifold.getContactPoint(j).m_normalWorldOnB.z() > leastUpward) {
                return true;
            }
        }
    }
    return false;
}

std::uint64_t BallPhysics::hashState(std::uint64_t earlier) const {
    const btRigidBody& ball = parts_->ball;
    const btMatrix3x3& basis = ball.getWorldTransform().getBasis();
    const std::array state{position(),        velocity(),        toPoint(ball.getAngularVelocity()),
                           toPoint(basis[0]), toPoint(basis[1]), toPoint(basis[2])};
    return hashBytes(std::as_bytes(std::span(state)), earlier);
}

std::string physicsEngine() {
    return fmt::format("Bullet {}.{:02}", btGetVersion() / 100, btGetVersion() % 100);
}

} // namespace tiltlab::rolling
