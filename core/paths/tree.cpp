#include "core/paths/tree.h"

#include <utility>

namespace tiltlab::paths {

Tree::Tree(const Space& space, const State& root, double cellSize)
    : space_(&space), states_(space.bounds(), cellSize), nodes_(1) {
    states_.add(root);
}

std::vector<Node> Tree::pathTo(Node node) const {
    std::vector<Node> way;
    for (; node != noNode; node = parent(node)) {
        way.push_back(node);
    }
    std::ranges::reverse(way);
    return way;
}

Node Tree::add(const State& state, Node parent) {
    const double move = costOf(states_[parent], state, obstacles_);
    nodes_.push_back({parent, move, cost(parent) + move});
    return order_.emplace_back(states_.add(state));
}

bool Tree::tryParent(Node node, Node parent) {
    const State& from = states_[parent];
    const State& to = states_[node];
    const double move = costOf(from, to, obstacles_);
    if (!gains(node, parent, move) || (parent != nodes_[node].parent && !space_->joins(from, to))) {
        return false;
    }
    nodes_[node] = {parent, move, cost(parent) + move};
    settled_ = false;
    return true;
}

void Tree::moveRoot(Node node) {
    root_ = node;
    for (Node above = noNode; node != noNode;) {
        const Node next = std::exchange(nodes_[node].parent, above);
        nodes_[node].step = above == noNode ? 0 : costOf(states_[above], states_[node], obstacles_);
        above = std::exchange(node, next);
    }
    settled_ = false;
    settle();
}

std::vector<Node> Tree::setObstacles(std::span<const DynamicObstacle> obstacles) {
    std::vector<Node> changed;
    if (!std::ranges::equal(obstacles, obstacles_)) {
        obstacles_.assign(obstacles.begin(), obstacles.end());
        for (Node node = 0; node < states_.size(); ++node) {
            const double move = node == root_ ? 0 : costOf(states_[parent(node)], states_[node], obstacles_);
            if (std::exchange(nodes_[node].step, move) != move) {
                changed.push_back(node);
                settled_ = false;
            }
        }
    }
    settle();
    return changed;
}

void Tree::settle() {
    constexpr double unknown = -1;
    if (std::exchange(settled_, true)) {
        return;
    }
    std::ranges::for_each(nodes_, [](Branch& branch) { branch.cost = unknown; });
    nodes_[root_].cost = 0;
    std::vector<Node> above;
    std::vector<Node> order(order_.size(), root_);
    auto next = order.begin() + 1;
    const auto price = [&](Node node) {
        nodes_[node].cost = cost(parent(node)) + step(node);
        *next++ = node;
    };
    for (const Node start : order_) {
        if (cost(start) != unknown) {
            continue;
        }
        for (Node node = parent(start); cost(node) == unknown; node = parent(node)) {
            above.push_back(node);
        }
        for (; !above.empty(); above.pop_back()) {
            price(above.back());
        }
        price(start);
    }
    order_ = std::move(order);
}

} // namespace tiltlab::paths
