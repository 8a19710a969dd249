// One island of a terrain, as a sampling planner sees it.
#pragma once

#include "core/paths/space.h"
#include "core/rolling/navigation/terrain.h"

namespace tiltlab::rolling {

class IslandSpace : public paths::Space {
public:
    /// `terrain` must outlive this.
    IslandSpace(const Terrain& terrain, int island) : terrain_(terrain), nodes_(terrain.nodesOf(island)) {
        std::ranges::for_each(nodes_,
                              [this](Node node) { bounds_.extend(terrain_.position(node).head<2>()); });
    }

    Eigen::AlignedBox2d bounds() const override { return bounds_; }
    double area() const override {
        return static_cast<double>(nodes_.size()) * terrain_.field().cellSize() * terrain_.field().cellSize();
    }

    paths::Site anywhere(RandomStream& random) const override {
        return siteOf(nodes_[random.below(nodes_.size())]);
    }

    std::optional<paths::Site> reach(const paths::Site& from, const Vec2& to) const override {
        const Node end = terrain_.walk(from.tag, to);
        return terrain_.field()[end].cell == terrain_.field().cellAt(to)
                   ? std::optional(paths::Site{to, terrain_.field()[end].top, end})
                   : std::nullopt;
    }

    paths::Site siteOf(Node node) const {
        return {terrain_.position(node).head<2>(), terrain_.field()[node].top, node};
    }

private:
    const Terrain& terrain_;
    const std::vector<Node>& nodes_;
    Eigen::AlignedBox2d bounds_;
};

} // namespace tiltlab::rolling
