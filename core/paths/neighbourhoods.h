// Remembers which nodes are near which, for a planner that asks about the same nodes again and again.
#pragma once

#include "core/paths/space.h"

namespace tiltlab::paths {

class Neighbourhoods {
public:
    struct Neighbour {
        Node node = noNode;
        double distance = 0; ///< on the level
    };

    /// The nodes that `states.near` finds about one of them, in its order. They hold until the next call.
    /// `states` must be those of the last call, with any that were added since.
    std::span<const Neighbour> of(const NearestNeighbours& states, Node node, double radius);

private:
    struct Known {
        std::vector<Neighbour> neighbours;
        int round = -1; ///< they hold if this is `round_`
    };

    std::vector<Known> known_; ///< by node
    double radius_ = 0;
    int round_ = 0; ///< counts the changes of the radius
    std::vector<Node> found_;
    std::vector<Neighbour> crowded_; ///< a list that is too long to keep
};

} // namespace tiltlab::paths
