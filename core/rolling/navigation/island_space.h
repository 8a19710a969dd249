// One island of a grid, as a sampling planner sees it.
#pragma once

#include "core/paths/space.h"
#include "core/rolling/navigation/walkable_grid.h"

namespace tiltlab::rolling {

class IslandSpace : public paths::Space {
public:
    /// `grid` must outlive this.
    IslandSpace(const WalkableGrid& grid, int island) : grid_(grid), nodes_(grid.nodesOf(island)) {
        for (const Node node : nodes_) {
            cancellationPoint();
            bounds_.extend(grid_.position(node).head<2>());
        }
    }

    Eigen::AlignedBox2d bounds() const override { return bounds_; }
    double area() const override {
        return static_cast<double>(nodes_.size()) * grid_.heightfield().cellSize() *
               grid_.heightfield().cellSize();
    }

    paths::State anywhere(RandomStream& random) const override {
        return stateOf(nodes_[random.below(nodes_.size())]);
    }

    std::optional<paths::State> reach(const paths::State& from, const Vec2& to) const override {
        const Node end = grid_.reach(from.tag, to);
        return end != noNode ? std::optional(paths::State{to, grid_.heightfield()[end].top, end})
                             : std::nullopt;
    }

    paths::State stateOf(Node node) const {
        return {grid_.position(node).head<2>(), grid_.heightfield()[node].top, node};
    }

private:
    const WalkableGrid& grid_;
    const std::vector<Node>& nodes_;
    Eigen::AlignedBox2d bounds_;
};

} // namespace tiltlab::rolling
