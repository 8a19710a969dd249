// A mesh made ready for Bullet. It is built once for a stage, and all runs share it.
#pragma once

#include "core/world/scene.h"

#include <memory>

class btBvhTriangleMeshShape;
class btTriangleMesh;

namespace tiltlab::rolling {

class CollisionMesh {
public:
    explicit CollisionMesh(const Mesh& mesh);
    ~CollisionMesh();
    CollisionMesh(CollisionMesh&& other) noexcept;

    /// Bullet asks for a mutable shape, and never alters it.
    btBvhTriangleMeshShape& shape() const { return *shape_; }

private:
    std::unique_ptr<btTriangleMesh> triangles_;
    std::unique_ptr<btBvhTriangleMeshShape> shape_;
};

} // namespace tiltlab::rolling
