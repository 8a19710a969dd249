// The triangles of one mesh around one ball. A ball moves little in a frame, so the mesh's tree is seldom
// asked.
#pragma once

#include <BulletCollision/CollisionShapes/btConcaveShape.h>
#include <LinearMath/btAabbUtil2.h>

#include <array>
#include <vector>

namespace tiltlab::rolling {

class NearTriangles : private btTriangleCallback {
public:
    using Corners = std::array<btVector3, 3>;

    /// It keeps those within `skin` of the box that it was last filled for.
    NearTriangles(const btCollisionShape& mesh, btScalar skin)
        : mesh_(static_cast<const btConcaveShape&>(mesh)), skin_(skin, skin, skin) {}

    /// Visits those whose bounds meet the box, in the order in which the mesh's tree would.
    template <class Visit>
    void forEachIn(const btVector3& min, const btVector3& max, Visit visit) {
        if (!TestPointAgainstAabb2(min_, max_, min) || !TestPointAgainstAabb2(min_, max_, max)) {
            min_ = min - skin_;
            max_ = max + skin_;
            triangles_.clear();
            mesh_.processAllTriangles(this, min_, max_);
        }
        for (Kept& triangle : triangles_) {
            if (TestAabbAgainstAabb2(triangle.min, triangle.max, min, max)) {
                visit(triangle.corners);
            }
        }
    }

private:
    struct Kept {
        btVector3 min;
        btVector3 max;
        Corners corners;
    };

    void processTriangle(btVector3* corners, int /*part*/, int /*index*/) override {
        Kept& kept =
            triangles_.emplace_back(Kept{corners[0], corners[0], {corners[0], corners[1], corners[2]}});
        for (const btVector3& corner : kept.corners) {
            kept.min.setMin(corner);
            kept.max.setMax(corner);
        }
    }

    const btConcaveShape& mesh_;
    btVector3 skin_;
    btVector3 min_{1, 1, 1};
    btVector3 max_{0, 0, 0};
    std::vector<Kept> triangles_;
};

} // namespace tiltlab::rolling
