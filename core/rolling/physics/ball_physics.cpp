#include "core/rolling/physics/ball_physics.h"

#include "core/base/hash.h"
#include "core/rolling/physics/bullet_vectors.h"
#include "core/rolling/physics/dynamics_world.h"
#include "core/rolling/physics/mesh_contacts.h"
#include "core/rolling/physics/seam_filter.h"
#include "core/rolling/physics/world_snapshot.h"

#include <BulletCollision/NarrowPhaseCollision/btRaycastCallback.h>
#include <btBulletDynamicsCommon.h>
#include <fmt/core.h>

#include <algorithm>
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
    info.m_customCollisionAlgorithmMaxElementSize = meshContactsSize();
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

btTransform transformOf(const Pose& pose) {
    const auto [w, x, y, z] = pose.rotation;
    return btTransform({x, y, z, w}, toBullet(pose.position));
}

struct AnyHit : btTriangleRaycastCallback {
    using btTriangleRaycastCallback::btTriangleRaycastCallback;
    btScalar reportHit(const btVector3& /*normal*/, btScalar /*fraction*/, int /*part*/,
                       int /*triangle*/) override {
        return 0;
    }
};

} // namespace

struct BallPhysics::Parts {
    struct MovingBody {
        /// The pose that it was last sent to, and whether it has yet to take that, or to stop there.
        struct Target {
            btTransform transform;
            std::optional<Pose> pose;
            bool isUnderWay = false;
        };

        btRigidBody* body = nullptr;
        Target next;
    };

    struct Ball {
        explicit Ball(const BallDefinition& definition)
            : sphere(static_cast<btScalar>(definition.radius)),
              body(bodyInfo(sphere, definition.mass, definition.surface)) {}

        btSphereShape sphere;
        btRigidBody body;
        Point groundNormal;
    };

    Parts(bool smoothSeams, Stepping stepping)
        : quick(stepping == Stepping::Quick),
          dispatcher(smoothSeams ? std::make_unique<SeamFilter>(&configuration, quick)
                                 : std::make_unique<btCollisionDispatcher>(&configuration)) {
        if (quick) {
            useQuickMeshContacts(*dispatcher);
        }
    }

    void add(btRigidBody& body) {
        body.setUserIndex2(static_cast<int>(objects.size()));
        objects.push_back(&body);
        world.addRigidBody(&body);
    }

    bool quick;
    std::vector<btCollisionObject*> objects; ///< bodies and balls, as a snapshot numbers them

    // The world comes last, since its destructor reaches into all the others.
    std::deque<Ball> balls;
    std::deque<btRigidBody> bodies;
    std::vector<MovingBody> movers;
    std::vector<int> moverOf; ///< by body; -1 unless it moves and has something solid
    btDefaultCollisionConfiguration configuration{smallPools()};
    std::unique_ptr<btCollisionDispatcher> dispatcher;
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
    DynamicsWorld world{dispatcher.get(), &broadphase, &solver, &configuration};
};

BallPhysics::BallPhysics(const BallDefinition& ball, const std::vector<BodyDefinition>& bodies,
                         Stepping stepping)
    : parts_(std::make_unique<Parts>(ball.smoothSeams, stepping)) {
    btDiscreteDynamicsWorld& world = parts_->world;
    world.getSolverInfo().m_splitImpulse = 0; // as in Panda3D, on which the weight study ran
    world.setForceUpdateAllAabbs(false);      // still bodies stay where they are
    parts_->moverOf.assign(bodies.size(), -1);
    for (const BodyDefinition& body : bodies) {
        if (body.solid == nullptr) {
            continue;
        }
        btRigidBody& rigid = parts_->bodies.emplace_back(bodyInfo(body.solid->shape(), 0, body.surface));
        if (body.moving) {
            rigid.setCollisionFlags(btCollisionObject::CF_STATIC_OBJECT |
                                    btCollisionObject::CF_KINEMATIC_OBJECT);
            rigid.setCenterOfMassTransform(transformOf(*body.moving));
            parts_->moverOf[&body - bodies.data()] = static_cast<int>(parts_->movers.size());
            parts_->movers.push_back({&rigid, {rigid.getWorldTransform()}});
        }
        parts_->add(rigid);
    }

    addBall(ball);
}

void BallPhysics::addBall(const BallDefinition& ball) {
    btRigidBody& rigid = parts_->balls.emplace_back(ball).body;
    rigid.setUserIndex(static_cast<int>(parts_->balls.size()) - 1); // that of any other body is -1
    rigid.setCenterOfMassTransform(btTransform(btQuaternion::getIdentity(), toBullet(ball.position)));
    rigid.setLinearVelocity(toBullet(ball.velocity));
    rigid.setDamping(static_cast<btScalar>(ball.linearDamping), static_cast<btScalar>(ball.angularDamping));
    rigid.setActivationState(DISABLE_DEACTIVATION);
    // A ball that moves more than its radius in a step would pass through a sheet. Sweeping from just under
    // that speed leaves slower runs exactly as they are.
    rigid.setCcdMotionThreshold(static_cast<btScalar>(0.9 * ball.radius));
    rigid.setCcdSweptSphereRadius(static_cast<btScalar>(0.5 * ball.radius));
    parts_->add(rigid);
}

BallPhysics::~BallPhysics() = default;

void BallPhysics::removeBall(std::size_t ball) {
    parts_->world.removeRigidBody(&parts_->balls[ball].body);
    if (auto* filter = dynamic_cast<SeamFilter*>(parts_->dispatcher.get())) {
        filter->forget(ball);
    }
}

void BallPhysics::returnBall(std::size_t ball) {
    parts_->world.addRigidBody(&parts_->balls[ball].body);
}

void BallPhysics::setGravity(Point gravity, std::size_t ball) {
    parts_->balls[ball].body.setGravity(toBullet(gravity));
}

void BallPhysics::step(double seconds) {
    if (parts_->quick && parts_->balls.size() == 1) {
        parts_->world.stepLoneBall(parts_->balls.front().body, static_cast<btScalar>(seconds));
    } else {
        parts_->world.stepSimulation(static_cast<btScalar>(seconds), 0);
    }
    findGround();
    for (const auto& [body, next] : parts_->movers) {
        if (const btTransform& now = body->getWorldTransform();
            next.isUnderWay &&
            (now.getOrigin() != next.transform.getOrigin() || now.getBasis() != next.transform.getBasis())) {
            body->setWorldTransform(next.transform);
            parts_->world.updateSingleAabb(body);
        }
    }
}

void BallPhysics::moveBody(std::size_t body, const Pose& to, double seconds) {
    if (parts_->moverOf[body] < 0) {
        return;
    }
    auto& [rigid, target] = parts_->movers[parts_->moverOf[body]];
    const bool turns = !target.pose || target.pose->rotation != to.rotation;
    const bool moves = turns || target.pose->position != to.position;
    if (!moves && !target.isUnderWay) {
        return;
    }
    btTransform& next = target.transform;
    const btTransform& now = rigid->getWorldTransform();
    next = turns ? transformOf(to) : btTransform(next.getBasis(), toBullet(to.position));
    target.pose = to;
    target.isUnderWay = !(next == now);
    // The turn's axis times the sine of its angle, which for one step's small turn is the angle. Bullet's own
    // way, through a cosine, loses a slow turn in single precision.
    btVector3 angle(0, 0, 0);
    if (next.getBasis() != now.getBasis()) {
        const btMatrix3x3 turn = next.getBasis().timesTranspose(now.getBasis());
        angle = btVector3(turn[2][1] - turn[1][2], turn[0][2] - turn[2][0], turn[1][0] - turn[0][1]) / 2;
    }
    rigid->setLinearVelocity((next.getOrigin() - now.getOrigin()) / static_cast<btScalar>(seconds));
    rigid->setAngularVelocity(angle / static_cast<btScalar>(seconds));
}

bool BallPhysics::movingBodyBetween(Point low, Point high) const {
    return std::ranges::any_of(parts_->movers, [&](const Parts::MovingBody& mover) {
        btRigidBody& body = *mover.body;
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

std::optional<RayHit> BallPhysics::cast(Point from, Point to) const {
    if (from == to) {
        return std::nullopt;
    }
    btCollisionWorld::ClosestRayResultCallback ray(toBullet(from), toBullet(to));
    ray.m_collisionFilterMask = btBroadphaseProxy::StaticFilter; // moving bodies are in this group too
    parts_->world.rayTest(ray.m_rayFromWorld, ray.m_rayToWorld, ray);
    if (!ray.hasHit()) {
        return std::nullopt;
    }
    return RayHit{toPoint(ray.m_hitPointWorld), toPoint(ray.m_hitNormalWorld), ray.m_closestHitFraction};
}

void BallPhysics::setPosition(Point position, std::size_t ball) {
    btRigidBody& body = parts_->balls[ball].body;
    body.setCenterOfMassTransform(btTransform(body.getWorldTransform().getBasis(), toBullet(position)));
}

void BallPhysics::setVelocity(Point velocity, std::size_t ball) {
    parts_->balls[ball].body.setLinearVelocity(toBullet(velocity));
}

Point BallPhysics::position(std::size_t ball) const {
    return toPoint(parts_->balls[ball].body.getCenterOfMassPosition());
}

Point BallPhysics::velocity(std::size_t ball) const {
    return toPoint(parts_->balls[ball].body.getLinearVelocity());
}

Point BallPhysics::spin(std::size_t ball) const {
    return toPoint(parts_->balls[ball].body.getAngularVelocity());
}

Pose BallPhysics::pose(std::size_t ball) const {
    const btQuaternion turn = parts_->balls[ball].body.getOrientation();
    return {position(ball), {turn.w(), turn.x(), turn.y(), turn.z()}};
}

void BallPhysics::findGround() {
    std::ranges::for_each(parts_->balls, [](Parts::Ball& ball) { ball.groundNormal = {}; });
    const auto offer = [this](const btCollisionObject* body, const btVector3& normal) {
        if (const int ball = body->getUserIndex();
            ball >= 0 && normal.z() > parts_->balls[ball].groundNormal.z) {
            parts_->balls[ball].groundNormal = toPoint(normal);
        }
    };
    const btCollisionDispatcher& dispatcher = *parts_->dispatcher;
    for (int i = 0; i < dispatcher.getNumManifolds(); ++i) {
        const btPersistentManifold& manifold = *dispatcher.getManifoldByIndexInternal(i);
        for (int j = 0; j < manifold.getNumContacts(); ++j) {
            offer(manifold.getBody0(), manifold.getContactPoint(j).m_normalWorldOnB);
            offer(manifold.getBody1(), -manifold.getContactPoint(j).m_normalWorldOnB);
        }
    }
}

Point BallPhysics::groundNormal(std::size_t ball) const {
    return parts_->balls[ball].groundNormal;
}

std::uint64_t BallPhysics::hashState(std::uint64_t earlier, std::size_t ball) const {
    const btRigidBody& body = parts_->balls[ball].body;
    const btMatrix3x3& basis = body.getWorldTransform().getBasis();
    const std::array state{position(ball),    velocity(ball),    spin(ball),
                           toPoint(basis[0]), toPoint(basis[1]), toPoint(basis[2])};
    return hashBytes(std::as_bytes(std::span(state)), earlier);
}

struct BallPhysics::Saved : Snapshot {
    explicit Saved(Parts& parts) : world(parts.world, parts.objects) {}

    WorldSnapshot world;
    std::vector<Parts::MovingBody::Target> targets;
    std::vector<Point> groundNormals;
};

std::shared_ptr<const Physics::Snapshot> BallPhysics::save() const {
    auto snapshot = std::make_shared<Saved>(*parts_);
    for (const Parts::MovingBody& mover : parts_->movers) {
        snapshot->targets.push_back(mover.next);
    }
    std::ranges::transform(parts_->balls, std::back_inserter(snapshot->groundNormals),
                           &Parts::Ball::groundNormal);
    return snapshot;
}

void BallPhysics::restore(const Snapshot& snapshot) {
    const auto& saved = static_cast<const Saved&>(snapshot);
    saved.world.restore(parts_->world, parts_->objects);
    for (auto target = saved.targets.begin(); Parts::MovingBody & mover : parts_->movers) {
        mover.next = *target++;
    }
    for (auto normal = saved.groundNormals.begin(); Parts::Ball & ball : parts_->balls) {
        ball.groundNormal = *normal++;
    }
}

std::string physicsEngine() {
    return fmt::format("Bullet {}.{:02}", btGetVersion() / 100, btGetVersion() % 100);
}

} // namespace tiltlab::rolling
