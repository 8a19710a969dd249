#include "core/paths/tree_sampler.h"

namespace tiltlab::paths {

std::vector<Link> TreeSampler::links() const {
    std::vector<Link> all(sites().size());
    for (Node node = 0; node < sites().size(); ++node) {
        all[node] = {node == tree_->root() ? node : tree_->parent(node), node, tree_->cost(node) == blocked};
    }
    return all;
}

void TreeSampler::plant(const Site& root, std::span<const Hindrance> hindrances) {
    ++freshStarts_;
    tree_.emplace(space_, root, 2 * sampling_.spacing);
    tree_->hinder(hindrances);
    path_ = {};
    lookForGoal();
}

Node TreeSampler::add(const Site& site, Node parent) {
    const Node node = tree_->add(site, parent);
    if ((site.at - goal_.at).norm() <= sampling_.step && space_.joins(site, goal_)) {
        besideGoal_.push_back(node);
    }
    return node;
}

void TreeSampler::lookForGoal() {
    sites().near(goal_, sampling_.step, besideGoal_);
    std::erase_if(besideGoal_, [this](Node node) { return !space_.joins(sites()[node], goal_); });
}

std::pair<Node, double> TreeSampler::bestBesideGoal() const {
    std::pair best(noNode, blocked);
    for (const Node node : besideGoal_) {
        if (const double cost = tree_->cost(node) + costOf(sites()[node], goal_, tree_->hindrances());
            cost < best.second) {
            best = {node, cost};
        }
    }
    return best;
}

void TreeSampler::takeWayTo(Node node, double cost, bool whole) {
    path_ = {.whole = whole, .cost = cost};
    std::ranges::transform(tree_->wayTo(node), std::back_inserter(path_.sites),
                           [this](Node one) { return sites()[one]; });
    if (whole) {
        path_.sites.push_back(goal_);
    }
}

} // namespace tiltlab::paths
