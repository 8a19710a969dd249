#include "tests/benchmarks/plain_loop.h"

#include "core/rolling/agents/heuristics.h"
#include "core/rolling/physics/bullet_vectors.h"
#include "core/rolling/physics/collision_mesh.h"

#include <btBulletDynamicsCommon.h>

#include <numbers>

namespace tiltlab::test {
namespace {

using namespace rolling;

Vec2 towardMostGround(const btCollisionWorld& world, const btVector3& ball, const Vec2& reference) {
    static const std::array<Vec2, 24> turns = [] {
        std::array<Vec2, 24> all;
        for (double angle = 0; Vec2 & turn : all) {
            turn = {std::cos(angle), std::sin(angle)};
            angle += std::numbers::pi / 12;
        }
        return all;
    }();
    const Vec2 ahead = reference.isZero(0) ? Vec2::UnitY() : reference.normalized();
    const auto direction = [&](std::size_t i) -> Vec2 {
        return turns.at(i).x() * ahead + turns.at(i).y() * leftOf(ahead);
    };
    std::array<std::uint8_t, 24> ground{};
    for (std::size_t i = 0; i < ground.size(); ++i) {
        const btVector3 at = ball + 3.5F * toBullet(toPoint(level(direction(i))));
        btCollisionWorld::ClosestRayResultCallback ray(at + btVector3(0, 0, 2), at - btVector3(0, 0, 5));
        world.rayTest(ray.m_rayFromWorld, ray.m_rayToWorld, ray);
        ground.at(i) = static_cast<std::uint8_t>(ray.hasHit());
    }
    const std::optional<std::size_t> middle = middleOfMostGround(ground);
    if (!middle) {
        return Vec2::UnitY();
    }
    return reference.isZero(0) ? Vec2::Zero() : direction(*middle);
}

int runOnce(const Geometry& stage, const CollisionMesh& solid, const Vec3& weights, Steering steering) {
    btSphereShape sphere(0.4F);
    btVector3 inertia;
    sphere.calculateLocalInertia(15, inertia);
    btRigidBody floor(0, nullptr, &solid.shape());
    btRigidBody ball(15, nullptr, &sphere, inertia);
    floor.setRestitution(0.5F);
    ball.setRestitution(0.7F);
    ball.setFriction(1);
    ball.setDamping(0.02F, 0.3F);
    ball.setActivationState(DISABLE_DEACTIVATION);
    ball.translate(toBullet(*stage.start));

    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher(&configuration);
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
    btDiscreteDynamicsWorld world(&dispatcher, &broadphase, &solver, &configuration);
    world.getSolverInfo().m_splitImpulse = 0;
    world.addRigidBody(&floor);
    world.addRigidBody(&ball);

    const btVector3 goal = toBullet(stage.goals.front().position);
    const btVector3& at = ball.getCenterOfMassPosition();
    Vec3 gravity(0, 0, -9.81);
    Vec2 control = Vec2::Zero();
    int frame = 0;
    for (; frame < 1800 && at.z() > -20 && at.distance(goal) > stage.goals.front().radius; ++frame) {
        if (steering == Steering::ByRays) {
            const Vec2 pull = Vec2(goal.x() - at.x(), goal.y() - at.y()).cwiseMax(-1).cwiseMin(1);
            control =
                weights[0] * (pull.lpNorm<1>() > 1 ? pull.normalized() : pull) +
                weights[1] * towardMostGround(world, at, control) +
                weights[2] *
                    towardMostGround(world, at, {ball.getLinearVelocity().x(), ball.getLinearVelocity().y()});
        } else {
            control = Vec2(-at.x() + (frame % 120 < 60 ? 0.3 : -0.3), -at.y() + 0.2) / 2;
        }
        const Vec2 sideways = 0.5 * 9.81 * control / std::max(1.0, control.norm());
        gravity = 0.8 * gravity +
                  0.2 * Vec3(sideways.x(), sideways.y(), -std::sqrt(9.81 * 9.81 - sideways.squaredNorm()));
        ball.setGravity(toBullet(toPoint(gravity)));
        world.stepSimulation(1.0F / 60, 0);
    }
    return frame;
}

} // namespace

double runPlainLoop(const Geometry& stage, int steps, Steering steering) {
    const CollisionMesh solid(stage.solid);
    double frames = 0;
    for (int first = 0; first <= steps; ++first) {
        for (int second = 0; first + second <= steps; ++second) {
            frames += runOnce(stage, solid, Vec3(first, second, steps - first - second) / steps, steering);
        }
    }
    return frames;
}

} // namespace tiltlab::test
