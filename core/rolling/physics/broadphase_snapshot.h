// All that Bullet's btDbvtBroadphase remembers: its two trees of bounds, and the pairs that overlap. The
// trees' shapes decide the order in which pairs are found, and so the order in which contacts are solved.
#pragma once

#include <BulletCollision/BroadphaseCollision/btDbvtBroadphase.h>
#include <BulletCollision/CollisionDispatch/btCollisionObject.h>

#include <array>
#include <span>
#include <vector>

namespace tiltlab::rolling {

/// Every object that a world has had, in the order of their making.
using CollisionObjects = std::span<btCollisionObject* const>;

/// An object's place among the CollisionObjects. It is the same in every world of one stage.
inline int numberOf(const btCollisionObject* object) {
    return object->getUserIndex2();
}

inline int numberOf(const btBroadphaseProxy* proxy) {
    return numberOf(static_cast<const btCollisionObject*>(proxy->m_clientObject));
}

class BroadphaseSnapshot {
public:
    explicit BroadphaseSnapshot(const btDbvtBroadphase& broadphase);

    /// The broadphase must hold the objects that it held then, and no pairs. The pairs come back in their
    /// order, without their collision algorithms.
    void restore(btDbvtBroadphase& broadphase, CollisionObjects objects) const;

private:
    struct TreeNode {
        btDbvtVolume volume;
        int object = -1; ///< of a leaf
    };

    struct Tree {
        std::vector<TreeNode> nodes; ///< in preorder
        int leaves = 0;
        unsigned optimizationPath = 0;
    };

    struct Proxy {
        btVector3 min;
        btVector3 max;
        int object = 0;
        int uniqueId = 0;
        int stage = 0;
    };

    static void restoreTree(const Tree& saved, btDbvt& tree, CollisionObjects objects,
                            std::vector<btDbvtNode*>& spare);

    std::array<Tree, 2> trees_;
    std::vector<Proxy> proxies_; ///< in the order of the stages' lists
    std::vector<std::array<int, 2>> pairs_;
    std::array<int, 5> counters_{};
    bool needsCleanup_;
};

} // namespace tiltlab::rolling
