// What the planners that grow a tree share.
#pragma once

#include "core/paths/sampling_planner.h"
#include "core/paths/tree.h"

namespace tiltlab::paths {

class TreePlanner : public SamplingPlanner {
public:
    using SamplingPlanner::SamplingPlanner;

    const Tree& tree() const { return *tree_; }
    const NearestNeighbours& states() const final { return tree_->states(); }
    std::vector<Link> links() const override;

protected:
    bool reachesGoal() const override { return !besideGoal_.empty(); }

    void plant(const State& root, std::span<const DynamicObstacle> obstacles);
    Node add(const State& state, Node parent);
    /// Call when the goal has moved.
    void lookForGoal();
    /// The node from which the goal is cheapest, and that cost; noNode while it is blocked or not reached.
    std::pair<Node, double> bestBesideGoal() const;
    /// Makes the path the way to a node, and on to the goal if it is `whole`.
    void takePathTo(Node node, double cost, bool whole);

    std::optional<Tree> tree_;
    std::vector<Node> near_; ///< scratch space for any query of neighbours

private:
    std::vector<Node> besideGoal_; ///< the nodes within a step of the goal that join it
};

} // namespace tiltlab::paths
