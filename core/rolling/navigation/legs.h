// The global solver's first step: which islands lie on the way, and how each is left for the next.
#pragma once

#include "core/rolling/navigation/grid_planner.h"
#include "core/rolling/navigation/route.h"
#include "core/rolling/navigation/trials.h"

#include <set>
#include <variant>

namespace tiltlab::rolling {

/// The part of a journey that lies on one island.
struct Leg {
    int deck = 0;
    std::vector<Node> way; ///< its two ends, and between them any nodes that it is to pass
    std::variant<std::monostate, Leap, Crossing> exit;
    Route route;
    std::vector<int> hazards; ///< the decks that sweep over its route
};

struct Goals {
    std::vector<Spot> spots;
    std::vector<Vec3> aloft; ///< with no ground in them
};

/// The places in these zones that are nearest to their middles.
Goals goalsIn(const Terrain& terrain, std::span<const Zone> zones);

struct LegSearch {
    const Atlas& atlas;
    const StageLayout& layout;
    const Abilities& can;
    const LeapBook& leaps;
    Tolls tolls;
    std::set<Spot> failedExits; ///< by where they lead

    /// Without their routes. None where no goal can be reached.
    std::vector<Leg> legs(Spot start, const Goals& goals) const;
};

} // namespace tiltlab::rolling
