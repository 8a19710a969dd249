#include "core/rolling/physics/collision_mesh.h"

#include "core/rolling/physics/bullet_vectors.h"

#include <BulletCollision/CollisionShapes/btBvhTriangleMeshShape.h>
#include <BulletCollision/CollisionShapes/btTriangleMesh.h>

namespace tiltlab::rolling {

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

} // namespace tiltlab::rolling
