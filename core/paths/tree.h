// A tree of straight moves whose root can move, with the cost from the root to each node.
#pragma once

#include "core/paths/space.h"

namespace tiltlab::paths {

/// A change of parent leaves the costs below it too high, and never too low, until `settle`. So no change
/// that lowers a cost can close a loop.
class Tree {
public:
    Tree(const Space& space, const Site& root, double cellSize);

    const SiteGrid& sites() const { return sites_; }
    Node root() const { return root_; }
    Node parent(Node node) const { return nodes_[node].parent; }
    /// It is `blocked` behind a hindrance that blocks.
    double cost(Node node) const { return nodes_[node].cost; }
    /// Of the move from its parent.
    double step(Node node) const { return nodes_[node].step; }
    std::span<const Hindrance> hindrances() const { return hindrances_; }
    /// From the root.
    std::vector<Node> wayTo(Node node) const;

    /// The parent must join it.
    Node add(const Site& site, Node parent);
    /// Changes the node's parent if that is possible and cheaper, and returns whether it has.
    bool offer(Node node, Node parent);
    /// These two settle too. `hinder` returns the nodes whose steps have changed.
    void moveRoot(Node node);
    std::vector<Node> hinder(std::span<const Hindrance> hindrances);
    void settle();

private:
    struct Branch {
        Node parent = noNode;
        double step = 0;
        double cost = 0;
    };

    const Space* space_;
    SiteGrid sites_;
    std::vector<Branch> nodes_;
    std::vector<Hindrance> hindrances_;
    Node root_ = 0;
    bool settled_ = true;
};

} // namespace tiltlab::paths
