// The Smart Map: a table from an obstacle's type and rank to what it is, and to the actions that deal with
// it.
#pragma once

#include "core/base/toml.h"
#include "core/rolling/formats/mesh_file.h"

namespace tiltlab::rolling {

inline constexpr double leastSize = 0.001; // m
inline constexpr double mostSeconds = 100'000;

/// Ranges are between surfaces.
struct Attack {
    std::string name;
    double damage = 5;
    double range = 0.3;
    double seconds = 1; ///< from one to the next
};

struct Action {
    enum class Effect : std::uint8_t { Open, Close, Damage, Jump, Defend };

    std::string name;
    Effect effect = Effect::Damage;
    double seconds = 1; ///< until it takes effect; a defence lasts this long
    double range = 1.2;
    double damage = 10;
    double reload = 0;  ///< seconds until it can be taken again
    double block = 0.8; ///< the share of damage that a defence stops
};

/// A box that stands still, if it has a size, and else a creature, which is a ball.
struct ObstacleType {
    std::string name;
    std::int64_t rank = 1;
    std::optional<Triple> size;
    double radius = 0.4;
    double speed = 2;
    double notice = 5; ///< how near the guard must come for a creature to go for it
    double health = 30;
    std::string colour = "#8c8c8c";
    std::vector<Attack> attacks;
    std::vector<Action> actions;
};

/// A stage's own entries. The paper's five types are there without them.
using SmartMap = std::vector<ObstacleType>;

/// Each entry starts as the one that would hold without it.
SmartMap readSmartMap(const TomlNode& list);

Names typesIn(const SmartMap& map);
/// The entry of the highest rank up to this one, with its health and its attacks' damage in proportion to the
/// ranks. Throws when there is none.
ObstacleType lookUp(const SmartMap& map, const std::string& type, std::int64_t rank);

} // namespace tiltlab::rolling
