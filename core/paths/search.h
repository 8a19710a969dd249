// A*, on any graph whose nodes are numbered. The graph is asked for a node's edges only when the search
// gets there, so it may make them up, or find out then that they do not hold.
#pragma once

#include "core/base/cancellation.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <queue>
#include <vector>

namespace tiltlab::paths {

using Node = std::uint32_t;
inline constexpr Node noNode = std::numeric_limits<Node>::max();

struct GraphPath {
    std::vector<Node> nodes; ///< from the start to the goal
    double cost = 0;
};

/// What a search knows of each node, in pages, so that a short search of a large graph is cheap.
class Labels {
public:
    struct Label {
        double cost = std::numeric_limits<double>::infinity();
        Node from = noNode;
        bool closed = false;
    };

    Label& operator[](Node node) {
        if (node / pageSize >= pages_.size()) {
            pages_.resize(node / pageSize + 1);
        }
        std::unique_ptr<Page>& page = pages_[node / pageSize];
        if (!page) {
            page = std::make_unique<Page>();
        }
        return (*page)[node % pageSize];
    }

    GraphPath pathTo(Node goal);

private:
    static constexpr Node pageSize = 256;
    using Page = std::array<Label, pageSize>;

    std::vector<std::unique_ptr<Page>> pages_;
};

/// `expand(node, offer)` calls `offer(next, cost)` for each edge. The path is the cheapest if `estimate`, of
/// the cost that is left, never falls along an edge by more than the edge's cost.
template <class IsGoal, class Expand, class Estimate>
std::optional<GraphPath> aStar(Node start, IsGoal isGoal, Expand expand, Estimate estimate) {
    using Waiting = std::pair<double, Node>; // ties go by number, so that every machine finds the same way
    std::priority_queue<Waiting, std::vector<Waiting>, std::greater<>> open;
    Labels labels;
    labels[start].cost = 0;
    open.emplace(0, start);
    while (!open.empty()) {
        cancellationPoint();
        const Node node = open.top().second;
        open.pop();
        Labels::Label& own = labels[node];
        if (own.closed) {
            continue;
        }
        own.closed = true;
        if (isGoal(node)) {
            return labels.pathTo(node);
        }
        expand(node, [&](Node next, double cost) {
            if (Labels::Label& other = labels[next]; !other.closed && own.cost + cost < other.cost) {
                other = {own.cost + cost, node};
                open.emplace(other.cost + estimate(next), next);
            }
        });
    }
    return std::nullopt;
}

} // namespace tiltlab::paths
