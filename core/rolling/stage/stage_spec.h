// A stage as its TOML file states it, and as the editor changes it. docs/stages.md has the keys.
#pragma once

#include "core/base/parameter.h"
#include "core/base/toml.h"
#include "core/rolling/formats/mesh_file.h"
#include "core/rolling/stage/smart_map.h"

namespace tiltlab::rolling {

/// Where a part is written. It has no bearing on what the part is.
struct PartLocation : SourceLocation {
    bool operator==(const PartLocation& /*other*/) const { return true; }
};

/// A point of a body's path.
struct Stop {
    Triple offset{};    ///< from the body's position
    Triple turn{};      ///< degrees about that position
    double seconds = 2; ///< to the next stop

    bool operator==(const Stop&) const = default;
};

struct BodySpec {
    std::string name;
    std::string mesh;  ///< a file; or else
    std::string shape; ///< one of primitiveNames()
    Triple size{1, 1, 1};
    Placement placement;
    std::string solid; ///< "visible", "collision", or empty for the latter where there is any
    std::string colour;
    std::optional<double> friction;
    std::optional<double> restitution;
    std::vector<Stop> path;
    Triple spin{}; ///< degrees a second, about this axis
    bool smooth = true;
    bool loop = true;
    bool moving = true; ///< false waits for a switch
    PartLocation written;

    bool moves() const { return !path.empty() || spin != Triple(); }
    bool operator==(const BodySpec&) const = default;
};

/// What drives other balls, and how many there are.
struct BallSpec {
    std::string agent = "steering";
    std::string file;
    Settings set;
    std::int64_t count = 1;
    double spacing = 2; ///< between them, on a square lattice about their position
    bool isGoal = false;

    bool operator==(const BallSpec&) const = default;
};

/// When intruders come. Each is up to half of `every` late.
struct ScheduleSpec {
    std::string manner = "sneak"; ///< or "flee"
    double first = 5;             ///< seconds
    double every = 15;

    bool operator==(const ScheduleSpec&) const = default;
};

/// Whatever has a position and no mesh.
struct SpotSpec {
    enum class Kind : std::uint8_t {
        Goal,
        Switch,
        Teleporter,
        JumpPad,
        Coin,
        Ball,
        Waypoint,
        Post,
        Range,
        Intruder,
        Obstacle
    };

    Kind kind = Kind::Goal;
    Triple position{};
    double radius = 1;
    std::optional<double> height; ///< of a goal that is a cylinder
    Triple target{};              ///< a teleporter's exit, or a jump pad's velocity
    std::string body;             ///< that a switch starts and stops
    double seconds = 0;           ///< until a switch springs back
    std::int64_t value = 1;       ///< of a coin; an obstacle's rank
    PartLocation written;
    std::string name; ///< of a ball or a waypoint; an obstacle's type
    BallSpec ball;    ///< intruders have its `count` and `set`
    ScheduleSpec schedule;
    double turn = 0; ///< of an obstacle, in degrees

    bool operator==(const SpotSpec&) const = default;
};

/// Joins two waypoints, by their names.
struct EdgeSpec {
    std::string from;
    std::string to;
    bool oneWay = false;
    Names classes; ///< none means all
    PartLocation written;

    bool operator==(const EdgeSpec&) const = default;
};

struct StageSpec {
    std::string name;
    std::optional<Triple> start; ///< by default, a mesh's node of that name
    double fallOutZ = -20;
    std::optional<std::int64_t> requiredCoins;
    Settings set;
    std::vector<BodySpec> bodies;
    std::vector<SpotSpec> spots; ///< by kind
    PartLocation written;        ///< its start, or else its file
    std::vector<EdgeSpec> edges;
    SmartMap smartMap;

    bool operator==(const StageSpec&) const = default;
};

Names primitiveNames();
/// The names of their tables, in the order of SpotSpec::Kind.
Names spotNames();

/// `known` are the parameters that the stage may set.
StageSpec readStageSpec(const TomlNode& document, const Parameters& known);

/// Text that reads back as the same stage.
std::string stageText(const StageSpec& spec);

} // namespace tiltlab::rolling
