#include "core/paths/search.h"

namespace tiltlab::paths {

GraphPath Labels::pathTo(Node goal) {
    GraphPath way{.cost = (*this)[goal].cost};
    for (Node node = goal; node != noNode; node = (*this)[node].from) {
        way.nodes.push_back(node);
    }
    std::ranges::reverse(way.nodes);
    return way;
}

} // namespace tiltlab::paths
