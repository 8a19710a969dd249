// A stage as its TOML file states it. docs/stages.md has the keys.
#pragma once

#include "core/base/toml_edit.h"
#include "core/base/toml_field.h"
#include "core/rolling/formats/mesh_file.h"
#include "core/rolling/stage/smart_map.h"

namespace tiltlab::rolling {

struct PartKind;

/// All that a table of the file can say. Its kind's fields fill some of these, and have the defaults.
struct PartSpec {
    const PartKind* kind = nullptr;
    TomlPath path;
    SourceLocation written;

    std::string name;  ///< of a body, a ball or a waypoint; an obstacle's type
    Triple position{}; ///< of a stop, from its body's
    Triple rotation{};
    std::string shape;
    double radius = 1;
    std::optional<double> height;
    double seconds = 0;     ///< to the next stop; until a switch springs back
    Triple target{};        ///< a teleporter's exit, or a jump pad's velocity
    std::int64_t value = 1; ///< of a coin; an obstacle's rank
    std::string body;       ///< that a switch starts and stops
    double turn = 0;        ///< of an obstacle, in degrees

    // A body.
    std::string mesh;
    std::optional<UpAxis> up;
    Triple size{1, 1, 1};
    Triple scale{1, 1, 1};
    std::string solid; ///< "visible", "collision", or empty for the latter where there is any
    std::string colour;
    std::optional<double> friction;
    std::optional<double> restitution;
    std::vector<PartSpec> stops;
    Triple spin{}; ///< degrees a second, about this axis
    bool smooth = true;
    bool loop = true;
    bool moving = true; ///< false waits for a switch

    // Other balls, and intruders.
    std::string agent;
    std::string file;
    std::optional<TomlNode> setTable;
    Settings set; ///< the same, once it is checked
    std::int64_t count = 1;
    double spacing = 0; ///< on a square lattice about their position
    bool isGoal = false;
    std::string manner;
    double first = 0; ///< seconds; each intruder is up to half of `every` late
    double every = 0;

    // An edge.
    std::string from;
    std::string to;
    bool oneWay = false;
    Names classes; ///< none means all

    bool moves() const { return !stops.empty() || spin != Triple(); }
};

struct StageSpec {
    std::string name;
    std::string base;            ///< a level that the parts are added to
    std::optional<Triple> start; ///< by default, the base's, or a mesh's node of that name
    std::optional<double> fallOutZ;
    std::optional<std::int64_t> requiredCoins;
    Settings set;
    std::vector<PartSpec> parts; ///< in the order of their kinds
    SmartMap smartMap;
    SourceLocation written; ///< its start, or else its file
};

/// The keys of the file itself, without its parts.
const std::vector<Field<StageSpec>>& stageFields();

/// `known` are the parameters that the stage may set.
StageSpec readStageSpec(const TomlNode& document, const Parameters& known);

} // namespace tiltlab::rolling
