// A planner's first step: which islands lie on the way, and how each is left for the next.
#pragma once

#include "core/rolling/navigation/grid_search.h"
#include "core/rolling/navigation/link_validator.h"
#include "core/rolling/navigation/route.h"

#include <set>
#include <variant>

namespace tiltlab::rolling {

/// The part of a plan that lies on one island.
struct Leg {
    int layer = 0;
    std::vector<Node> path; ///< its two ends, and between them any nodes that it is to pass
    std::variant<std::monostate, OffMeshLink, Crossing> exit;
    Route route;
    std::vector<int> hazards; ///< the layers that sweep over its route
};

struct Goals {
    std::vector<NavNode> spots;
    std::vector<Vec3> aloft; ///< the goals that have no ground in them
};

/// For each zone, the node of each island in it that is nearest to its middle.
Goals goalsIn(const WalkableGrid& grid, std::span<const Zone> zones);

/// All that a search for legs goes by.
struct LegSearch {
    const NavData& navData;
    const StageLayout& layout;
    const BallParams& params;
    const LinkValidator& links;
    Penalties penalties;
    std::set<NavNode> failedExits; ///< links and crossings not to take, by where they lead

    /// The legs to the cheapest goal, by A* over all layers, without their routes. None where no goal can be
    /// reached.
    std::vector<Leg> legs(NavNode start, const Goals& goals) const;
};

} // namespace tiltlab::rolling
