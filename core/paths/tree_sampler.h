// What the planners that grow a tree share.
#pragma once

#include "core/paths/sampler.h"
#include "core/paths/tree.h"

namespace tiltlab::paths {

class TreeSampler : public Sampler {
public:
    using Sampler::Sampler;

    const Tree& tree() const { return *tree_; }
    const SiteGrid& sites() const override { return tree_->sites(); }
    std::vector<Link> links() const override;

protected:
    bool reachesGoal() const override { return !besideGoal_.empty(); }

    void plant(const Site& root, std::span<const Hindrance> hindrances);
    Node add(const Site& site, Node parent);
    /// Call when the goal has moved.
    void lookForGoal();
    /// The node from which the goal is cheapest, and that cost; noNode while it is blocked or not reached.
    std::pair<Node, double> bestBesideGoal() const;
    /// Makes the path the way to a node, and on to the goal if it is `whole`.
    void takeWayTo(Node node, double cost, bool whole);

    std::optional<Tree> tree_;
    std::vector<Node> near_; ///< for any query

private:
    std::vector<Node> besideGoal_; ///< those within a step of it that join it
};

} // namespace tiltlab::paths
