// The triangles of one mesh around one ball, and where the ball touches them. A ball moves little in a frame,
// so the mesh's tree is seldom asked.
#pragma once

#include <BulletCollision/CollisionShapes/btConcaveShape.h>
#include <LinearMath/btAabbUtil2.h>

#include <array>
#include <optional>
#include <vector>

namespace tiltlab::rolling {

/// In the mesh's coordinates.
struct Touch {
    btVector3 point; ///< on the triangle
    btVector3 normal;
    btScalar distance = 0; ///< negative when the ball is sunk in
};

class NearTriangle {
public:
    using Corners = std::array<btVector3, 3>;

    explicit NearTriangle(const Corners& corners);

    const Corners& corners() const { return corners_; }
    bool meets(const btVector3& min, const btVector3& max) const {
        return TestAabbAgainstAabb2(min_, max_, min, max);
    }

    /// What Bullet's SphereTriangleDetector gives, bit for bit. That is asked only for a ball near an edge.
    std::optional<Touch> touch(const btVector3& centre, btScalar radius, btScalar margin);

    /// Several times what rounding can do to a distance from a point that is within `reach` of the origin.
    btScalar rounding(btScalar reach) const;

private:
    struct Planes {
        explicit Planes(const Corners& corners);

        btVector3 normal;
        std::array<btVector3, 3> outward; ///< of each edge, within the triangle's plane
        btScalar thinness = 0;            ///< by which rounding grows
    };

    Corners corners_;
    btVector3 min_;
    btVector3 max_;
    std::optional<Planes>
        planes_; ///< made when first needed, since a ball never reaches most of those near it
};

class NearTriangles : private btTriangleCallback {
public:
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
        for (NearTriangle& triangle : triangles_) {
            if (triangle.meets(min, max)) {
                visit(triangle);
            }
        }
    }

private:
    void processTriangle(btVector3* corners, int /*part*/, int /*index*/) override {
        triangles_.emplace_back(NearTriangle::Corners{corners[0], corners[1], corners[2]});
    }

    const btConcaveShape& mesh_;
    btVector3 skin_;
    btVector3 min_{1, 1, 1};
    btVector3 max_{0, 0, 0};
    std::vector<NearTriangle> triangles_;
};

} // namespace tiltlab::rolling
