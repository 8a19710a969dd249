// A mesh made ready for Bullet. It is built once for a stage, and all runs share it.
#pragma once

#include "core/rolling/physics/physics.h"

#include <functional>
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

    Bounds bounds() const;
    /// Visits at least the triangles whose bounds meet the box. Any two always come in the same order.
    void forEachIn(const Bounds& box, const std::function<void(const Triangle&)>& visit) const;
    std::optional<RayHit> cast(Point from, Point to) const;

private:
    std::unique_ptr<btTriangleMesh> triangles_;
    std::unique_ptr<btBvhTriangleMeshShape> shape_;
};

} // namespace tiltlab::rolling
