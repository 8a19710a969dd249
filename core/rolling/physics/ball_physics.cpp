#include "core/rolling/physics/ball_physics.h"

#include "core/base/hash.h"
#include "core/rolling/physics/bullet_vectors.h"
#include "core/rolling/physics/seam_filter.h"

#include <BulletCollision/NarrowPhaseCollision/btRaycastCallback.h>
#include <btBulletDynamicsCommon.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <deque>
#include <map>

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

protected:
    /// Bullet would take a moving body's velocity from its last step, and meet the ball with it a step late.
    void saveKinematicState(btScalar /*seconds*/) override {}
};

btTransform transformOf(const Pose& pose) {
    const auto [w, x, y, z] = pose.rotation;
    return btTransform({x, y, z, w}, toBullet(pose.position));
}

struct Mover {
    btRigidBody* body = nullptr;
    btTransform next;
};

struct AnyHit : btTriangleRaycastCallback {
    using btTriangleRaycastCallback::btTriangleRaycastCallback;
    btScalar reportHit(const btVector3& /*normal*/, btScalar /*share*/, int /*part*/,
                       int /*triangle*/) override {
        return 0;
    }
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
    std::map<std::size_t, Mover> movers;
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
        if (body.solid == nullptr) {
            continue;
        }
        btRigidBody& rigid = parts_->bodies.emplace_back(bodyInfo(body.solid->shape(), 0, body.surface));
        if (body.moving) {
            rigid.setCollisionFlags(btCollisionObject::CF_STATIC_OBJECT |
                                    btCollisionObject::CF_KINEMATIC_OBJECT);
            rigid.setCenterOfMassTransform(transformOf(*body.moving));
            parts_->movers[&body - bodies.data()] = {&rigid, rigid.getWorldTransform()};
        }
        world.addRigidBody(&rigid);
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
    for (const auto& [index, mover] : parts_->movers) {
        if (const btTransform& now = mover.body->getWorldTransform();
            now.getOrigin() != mover.next.getOrigin() || now.getBasis() != mover.next.getBasis()) {
            mover.body->setWorldTransform(mover.next);
            parts_->world.updateSingleAabb(mover.body);
        }
    }
}

void BallPhysics::moveBody(std::size_t body, const Pose& to, double seconds) {
    const auto found = parts_->movers.find(body);
    if (found == parts_->movers.end()) {
        return; // it has nothing solid
    }
    auto& [rigid, next] = found->second;
    next = transformOf(to);
    const btTransform& now = rigid->getWorldTransform();
    // The turn's axis times the sine of its angle, which for one step's small turn is the angle. Bullet's own
    // way, through a cosine, loses a slow turn in single precision.
    const btMatrix3x3 turn = next.getBasis().timesTranspose(now.getBasis());
    const btVector3 angle =
        btVector3(turn[2][1] - turn[1][2], turn[0][2] - turn[2][0], turn[1][0] - turn[0][1]) / 2;
    rigid->setLinearVelocity((next.getOrigin() - now.getOrigin()) / static_cast<btScalar>(seconds));
    rigid->setAngularVelocity(angle / static_cast<btScalar>(seconds));
}

bool BallPhysics::movingBodyBetween(Point low, Point high) const {
    return std::ranges::any_of(parts_->movers, [&](const auto& entry) {
        btRigidBody& body = *entry.second.body;
        if (!TestAabbAgainstAabb2(toBullet(low), toBullet(high), body.getBroadphaseHandle()->m_aabbMin,
                                  body.getBroadphaseHandle()->m_aabbMax)) {
            return false;
        }
        AnyHit ray(body.getWorldTransform().invXform(toBullet(high)),
                   body.getWorldTransform().invXform(toBullet(low)));
        static_cast<btBvhTriangleMeshShape*>(body.getCollisionShape())
            ->performRaycast(&ray, ray.m_from, ray.m_to);
        return ray.m_hitFraction < 1;
    });
}

void BallPhysics::setPosition(Point position) {
    parts_->ball.setCenterOfMassTransform(
        btTransform(parts_->ball.getWorldTransform().getBasis(), toBullet(position)));
}

void BallPhysics::setVelocity(Point velocity) {
    parts_->ball.setLinearVelocity(toBullet(velocity));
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
