// What a unit of each type could do to each cell from where it stands. That depends on the board alone, so
// all of a scenario's games share the maps, each of which is made when it is first asked for.
#pragma once

#include "core/tactics/scenario.h"

#include <mutex>

namespace tiltlab::tactics {

class ThreatMaps {
public:
    explicit ThreatMaps(const Scenario& scenario) : maps_(scenario.types.size() * scenario.board.size()) {}

    /// By cell, the most damage from walking and then repeating one spell, with no unit in the way. `type` is
    /// one of the scenario's. Any thread may call.
    std::span<const int> of(const Scenario& scenario, const UnitType& type, Cell from);

private:
    struct Map {
        std::once_flag made;
        std::vector<int> threats;
    };

    std::vector<Map> maps_;
};

} // namespace tiltlab::tactics
