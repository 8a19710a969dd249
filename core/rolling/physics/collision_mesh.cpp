#include "core/rolling/physics/collision_mesh.h"

#include "core/rolling/physics/bullet_vectors.h"

#include <BulletCollision/CollisionShapes/btBvhTriangleMeshShape.h>
#include <BulletCollision/CollisionShapes/btTriangleMesh.h>
#include <BulletCollision/NarrowPhaseCollision/btRaycastCallback.h>

namespace tiltlab::rolling {
namespace {

struct EachTriangle : btTriangleCallback {
    explicit EachTriangle(const std::function<void(const Triangle&)>& visitor) : visit(visitor) {}

    void processTriangle(btVector3* corners, int /*part*/, int /*index*/) override {
        visit({toPoint(corners[0]), toPoint(corners[1]), toPoint(corners[2])});
    }

    const std::function<void(const Triangle&)>& visit;
};

/// Bullet reports only hits that are nearer than the last.
struct NearestHit : btTriangleRaycastCallback {
    using btTriangleRaycastCallback::btTriangleRaycastCallback;

    btScalar reportHit(const btVector3& normal, btScalar fraction, int /*part*/, int /*triangle*/) override {
        hit = {toPoint(m_from.lerp(m_to, fraction)), toPoint(normal), fraction};
        return fraction;
    }

    std::optional<RayHit> hit;
};

} // namespace

CollisionMesh::CollisionMesh(const Mesh& mesh) : triangles_(std::make_unique<btTriangleMesh>()) {
    for (const auto& [a, b, c] : mesh) {
        triangles_->addTriangle(toBullet(a), toBullet(b), toBullet(c));
    }
    // A quantized tree has only so many bits for a triangle's number.
    const bool quantized = mesh.size() < (1U << (31U - MAX_NUM_PARTS_IN_BITS));
    shape_ = std::make_unique<btBvhTriangleMeshShape>(triangles_.get(), quantized);
}

CollisionMesh::~CollisionMesh() = default;
CollisionMesh::CollisionMesh(CollisionMesh&& other) noexcept = default;

Bounds CollisionMesh::bounds() const {
    return {toPoint(shape_->getLocalAabbMin()), toPoint(shape_->getLocalAabbMax())};
}

void CollisionMesh::forEachIn(const Bounds& box, const std::function<void(const Triangle&)>& visit) const {
    EachTriangle each(visit);
    shape_->processAllTriangles(&each, toBullet(box.min), toBullet(box.max));
}

std::optional<RayHit> CollisionMesh::cast(Point from, Point to) const {
    NearestHit ray(toBullet(from), toBullet(to));
    shape_->performRaycast(&ray, ray.m_from, ray.m_to);
    return ray.hit;
}

} // namespace tiltlab::rolling
