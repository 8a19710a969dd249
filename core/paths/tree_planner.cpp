#include "core/paths/tree_planner.h"

namespace tiltlab::paths {

std::vector<Link> TreePlanner::links() const {
    std::vector<Link> all(states().size());
    for (Node node = 0; node < states().size(); ++node) {
        all[node] = {node == tree_->root() ? node : tree_->parent(node), node, tree_->cost(node) == blocked};
    }
    return all;
}

void TreePlanner::plant(const State& root, std::span<const DynamicObstacle> obstacles) {
    ++freshStarts_;
    tree_.emplace(space_, root, 2 * options_.spacing);
    tree_->setObstacles(obstacles);
    path_ = {};
    lookForGoal();
}

Node TreePlanner::add(const State& state, Node parent) {
    const Node node = tree_->add(state, parent);
    if ((state.at - goal_.at).norm() <= options_.step && space_.joins(state, goal_)) {
        besideGoal_.push_back(node);
    }
    return node;
}

void TreePlanner::lookForGoal() {
    states().near(goal_, options_.step, besideGoal_);
    std::erase_if(besideGoal_, [this](Node node) { return !space_.joins(states()[node], goal_); });
}

std::pair<Node, double> TreePlanner::bestBesideGoal() const {
    std::pair best(noNode, blocked);
    for (const Node node : besideGoal_) {
        if (const double cost = tree_->cost(node) + costOf(states()[node], goal_, tree_->obstacles());
            cost < best.second) {
            best = {node, cost};
        }
    }
    return best;
}

void TreePlanner::takePathTo(Node node, double cost, bool whole) {
    path_ = {.whole = whole, .cost = cost};
    std::ranges::transform(tree_->pathTo(node), std::back_inserter(path_.states),
                           [this](Node one) { return states()[one]; });
    if (whole) {
        path_.states.push_back(goal_);
    }
}

} // namespace tiltlab::paths
