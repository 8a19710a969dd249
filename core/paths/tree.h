// A tree of straight moves whose root can move, with the cost from the root to each node.
#pragma once

#include "core/paths/space.h"

namespace tiltlab::paths {

/// A change of parent leaves the costs below it too high, and never too low, until `settle`. So no change
/// that lowers a cost can close a loop.
class Tree {
public:
    Tree(const Space& space, const State& root, double cellSize);

    const NearestNeighbours& states() const { return states_; }
    Node root() const { return root_; }
    Node parent(Node node) const { return nodes_[node].parent; }
    /// The cost from the root. It is `blocked` behind an obstacle that blocks.
    double cost(Node node) const { return nodes_[node].cost; }
    /// The cost of the move from a node's parent.
    double step(Node node) const { return nodes_[node].step; }
    std::span<const DynamicObstacle> obstacles() const { return obstacles_; }
    /// The nodes from the root to this one.
    std::vector<Node> pathTo(Node node) const;

    /// Adds a node, to which a free move must lead from the parent.
    Node add(const State& state, Node parent);
    /// Changes the node's parent if that is possible and cheaper, and returns whether it has.
    bool offer(Node node, Node parent) {
        return offer(node, parent, (states_[node].at - states_[parent].at).norm());
    }
    /// The same, where their distance is known. Most offers fail on that alone.
    bool offer(Node node, Node parent, double distance) {
        return gains(node, parent, distance) && tryParent(node, parent);
    }
    /// Makes a node the root, and settles.
    void moveRoot(Node node);
    /// Prices every step anew, settles, and returns the nodes whose steps have changed.
    std::vector<Node> setObstacles(std::span<const DynamicObstacle> obstacles);
    /// Brings every node's cost up to date.
    void settle();

private:
    struct Branch {
        Node parent = noNode;
        double step = 0;
        double cost = 0;
    };

    bool gains(Node node, Node parent, double move) const {
        constexpr double leastGain = 1e-9; // rounding alone must not keep a tree changing
        return cost(parent) + move + leastGain < cost(node);
    }
    bool tryParent(Node node, Node parent);

    const Space* space_;
    NearestNeighbours states_;
    std::vector<Branch> nodes_;
    std::vector<Node> order_{
        0}; ///< parents came before their children when it last settled, and most still do

    std::vector<DynamicObstacle> obstacles_;
    Node root_ = 0;
    bool settled_ = true;
};

} // namespace tiltlab::paths
