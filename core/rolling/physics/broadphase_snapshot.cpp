#include "core/rolling/physics/broadphase_snapshot.h"

#include <algorithm>
#include <ranges>

namespace tiltlab::rolling {
namespace {

/// The broadphase's other counters are statistics that nothing reads.
constexpr std::array counters{&btDbvtBroadphase::m_stageCurrent, &btDbvtBroadphase::m_newpairs,
                              &btDbvtBroadphase::m_fixedleft, &btDbvtBroadphase::m_cid,
                              &btDbvtBroadphase::m_gid};

/// Without recursion, since a tree of bodies in a row can be as deep as they are many.
template <class Visit>
void inPreorder(btDbvtNode* root, Visit visit) {
    for (btDbvtNode* node = root; node != nullptr;) {
        visit(*node);
        if (node->isinternal()) {
            node = node->childs[0];
            continue;
        }
        while (node->parent != nullptr && node->parent->childs[1] == node) {
            node = node->parent;
        }
        node = node->parent != nullptr ? node->parent->childs[1] : nullptr;
    }
}

btDbvtProxy& proxyOf(btCollisionObject* object) {
    return *static_cast<btDbvtProxy*>(object->getBroadphaseHandle());
}

} // namespace

BroadphaseSnapshot::BroadphaseSnapshot(const btDbvtBroadphase& broadphase)
    : needsCleanup_(broadphase.m_needcleanup) {
    for (std::size_t set = 0; set < trees_.size(); ++set) {
        const btDbvt& tree = broadphase.m_sets[set];
        trees_[set] = {.leaves = tree.m_leaves, .optimizationPath = tree.m_opath};
        inPreorder(tree.m_root, [&](const btDbvtNode& node) {
            trees_[set].nodes.push_back(
                {node.volume, node.isleaf() ? numberOf(static_cast<btDbvtProxy*>(node.data)) : -1});
        });
    }
    for (const btDbvtProxy* first : broadphase.m_stageRoots) {
        for (const btDbvtProxy* proxy = first; proxy != nullptr; proxy = proxy->links[1]) {
            proxies_.push_back(
                {proxy->m_aabbMin, proxy->m_aabbMax, numberOf(proxy), proxy->m_uniqueId, proxy->stage});
        }
    }
    const btBroadphasePairArray& pairs = broadphase.m_paircache->getOverlappingPairArray();
    for (int i = 0; i < pairs.size(); ++i) {
        pairs_.push_back({numberOf(pairs[i].m_pProxy0), numberOf(pairs[i].m_pProxy1)});
    }
    std::ranges::transform(counters, counters_.begin(), [&](auto counter) { return broadphase.*counter; });
}

void BroadphaseSnapshot::restoreTree(const Tree& saved, btDbvt& tree, CollisionObjects objects,
                                     std::vector<btDbvtNode*>& spare) {
    tree.m_root = nullptr;
    tree.m_leaves = saved.leaves;
    tree.m_opath = saved.optimizationPath;
    btDbvtNode* parent = nullptr; // the deepest branch that lacks a child
    for (const auto& [volume, object] : saved.nodes) {
        if (spare.empty()) {
            spare.push_back(new (btAlignedAlloc(sizeof(btDbvtNode), 16)) btDbvtNode());
        }
        btDbvtNode* node = spare.back();
        spare.pop_back();
        *node = {.volume = volume, .parent = parent};
        (parent == nullptr ? tree.m_root : parent->childs[parent->childs[0] == nullptr ? 0 : 1]) = node;
        if (object < 0) {
            parent = node;
            continue;
        }
        node->data = &proxyOf(objects[object]);
        proxyOf(objects[object]).leaf = node;
        while (parent != nullptr && parent->childs[1] != nullptr) {
            parent = parent->parent;
        }
    }
}

void BroadphaseSnapshot::restore(btDbvtBroadphase& broadphase, CollisionObjects objects) const {
    std::vector<btDbvtNode*> spare;
    spare.reserve(2 * proxies_.size());
    for (const btDbvt& tree : broadphase.m_sets) {
        inPreorder(tree.m_root, [&](btDbvtNode& node) { spare.push_back(&node); });
    }
    for (std::size_t set = 0; set < trees_.size(); ++set) {
        restoreTree(trees_[set], broadphase.m_sets[set], objects, spare);
    }
    for (btDbvtNode* node : spare) {
        btAlignedFree(node);
    }

    std::ranges::fill(broadphase.m_stageRoots, nullptr);
    for (const Proxy& saved : proxies_ | std::views::reverse) {
        btDbvtProxy& proxy = proxyOf(objects[saved.object]);
        proxy.m_aabbMin = saved.min;
        proxy.m_aabbMax = saved.max;
        proxy.m_uniqueId = saved.uniqueId;
        proxy.stage = saved.stage;
        btDbvtProxy*& first = broadphase.m_stageRoots[saved.stage];
        proxy.links[0] = nullptr;
        proxy.links[1] = first;
        if (first != nullptr) {
            first->links[0] = &proxy;
        }
        first = &proxy;
    }
    for (const auto [one, other] : pairs_) {
        broadphase.m_paircache->addOverlappingPair(&proxyOf(objects[one]), &proxyOf(objects[other]));
    }
    for (std::size_t i = 0; i < counters.size(); ++i) {
        broadphase.*counters.at(i) = counters_.at(i);
    }
    broadphase.m_needcleanup = needsCleanup_;
}

} // namespace tiltlab::rolling
