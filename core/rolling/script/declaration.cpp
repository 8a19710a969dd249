#include "core/rolling/script/declaration.h"

#include <fmt/core.h>

#include <set>

namespace tiltlab::rolling {
namespace {

constexpr std::size_t mostOfAKind = 100;
constexpr double widest = 1e6;

/// The parameters and columns of the first release. It must never grow, since a script may already have any
/// other name: in a run of that script the name is the script's, and a later built-in parameter keeps its
/// default.
constexpr std::string_view takenNames =
    " agent angular_damping ball_friction ball_mass ball_radius ball_restitution caught class clearance "
    "closest closest_on_ground collisions completed control_noise corner_escape damage_taken "
    "edge_distance edge_length edge_room edge_speed effort ellipse_share end_x end_y end_z "
    "final_distance foresight frames gravity hash health hop_speed idleness intruders iterations "
    "line_share linear_damping margin max_frames max_nodes node_neighbours node_spacing obstacle_count "
    "obstacle_frames obstacle_range outcome path_cost path_iterations path_length patrol_range "
    "plan_steps planner plans probe_above probe_below probe_count probe_radius repeat replan "
    "require_coins route_length run seconds seed separation_falloff separation_radius smooth_seams "
    "speed stage stage_friction stage_restitution start_jitter step_seconds stuck_radius stuck_seconds "
    "study thrust thrust_seconds tilt tilt_smoothing time_to_catch top_speed tree_size visit_cell "
    "wander_jitter whisker_length worst_idleness ";

/// `example` is a whole call.
void checkKeys(lua_State* lua, const Names& known, std::string_view example) {
    if (!lua_istable(lua, 1)) {
        fail(lua, fmt::format("write {}", example));
    }
    std::set<std::string> keys;
    for (lua_pushnil(lua); lua_next(lua, 1) != 0; lua_pop(lua, 1)) {
        if (lua_type(lua, -2) != LUA_TSTRING) {
            fail(lua, fmt::format("every value needs its key, as in {}", example));
        }
        keys.insert(checkText(lua, -2, 40));
    }
    for (const std::string& key : keys) {
        if (!contains(known, key)) {
            fail(lua, unknownName("key", key, known));
        }
    }
}

/// `what` is "parameter", "variable" or "metric".
void checkName(lua_State* lua, const std::string& name, std::string_view what, const Names& earlier) {
    if (name.empty() || name.size() > 40 || name.front() < 'a' ||
        name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") != std::string::npos) {
        fail(lua, fmt::format("a {}'s name is a small letter and then up to 39 small letters, digits "
                              "and _, not '{}'",
                              what, name));
    }
    // A variable's column has a prefix.
    if (what != "variable" && takenNames.find(" " + name + " ") != std::string_view::npos) {
        fail(lua, fmt::format("Tiltlab already uses the name '{}'; choose another", name));
    }
    if (contains(earlier, name)) {
        fail(lua, fmt::format("the {} '{}' is declared twice", what, name));
    }
    if (earlier.size() == mostOfAKind) {
        fail(lua, "the script has more than the limit of " + counted(mostOfAKind, what));
    }
}

/// Pushes it, and returns its type. No `__index` is called, since that could declare another parameter
/// meanwhile.
int pushField(lua_State* lua, const char* key) {
    lua_pushstring(lua, key);
    return lua_rawget(lua, 1);
}

/// Whether the declaration has this key, whose value is then on top of the stack.
bool has(lua_State* lua, const char* key, int type) {
    const int found = pushField(lua, key);
    if (found != type && found != LUA_TNIL) {
        fail(lua, fmt::format("{} must be a {}, not a {}", key, lua_typename(lua, type),
                              lua_typename(lua, found)));
    }
    return found == type;
}

std::string textAt(lua_State* lua, const char* key) {
    return has(lua, key, LUA_TSTRING) ? checkText(lua, -1, 200) : "";
}

bool flagAt(lua_State* lua, const char* key) {
    return has(lua, key, LUA_TBOOLEAN) && lua_toboolean(lua, -1) != 0;
}

/// The place of a key's value among some choices, of which the first is the default.
std::size_t choiceAt(lua_State* lua, const char* key, const Names& choices) {
    const Parameter rule{
        .name = key, .type = ValueType::Text, .byDefault = choices.front(), .choices = choices};
    const Settings given = has(lua, key, LUA_TSTRING) ? Settings{{key, textAt(lua, key)}} : Settings();
    rule.check(rule.in(given), {});
    return rule.choice(given);
}

Parameter readDeclaration(lua_State* lua, std::string_view what, const Parameters& earlier) {
    checkKeys(lua, {"name", "default", "min", "max", "integer", "choices", "unit", "title", "help"},
              fmt::format(R"({} {{ name = "w4", default = 0.2, min = 0, max = 1 }})", what));
    const auto text = [lua](const char* key) { return textAt(lua, key); };
    Parameter declared{.name = text("name"),
                       .min = has(lua, "min", LUA_TNUMBER) ? checkFinite(lua, -1) : -widest,
                       .max = has(lua, "max", LUA_TNUMBER) ? checkFinite(lua, -1) : widest,
                       .unit = text("unit"),
                       .help = text("help"),
                       .title = text("title")};
    checkName(lua, declared.name, what, namesOf(earlier));
    switch (pushField(lua, "default")) {
    case LUA_TNUMBER:
        declared.byDefault = checkFinite(lua, -1);
        declared.type = flagAt(lua, "integer") ? ValueType::Integer : ValueType::Number;
        break;
    case LUA_TBOOLEAN:
        declared.byDefault = lua_toboolean(lua, -1) != 0;
        declared.type = ValueType::Boolean;
        break;
    case LUA_TSTRING:
        declared.byDefault = text("default");
        declared.type = ValueType::Text;
        break;
    default:
        fail(lua, fmt::format("the {} '{}' needs a default: a number, a boolean or a string", what,
                              declared.name));
    }
    if (has(lua, "choices", LUA_TTABLE)) {
        for (int i = 1; lua_rawgeti(lua, -1, i) != LUA_TNIL; lua_pop(lua, 1), ++i) {
            if (declared.type != ValueType::Text || i > 100) {
                fail(lua, "choices are up to 100 strings, for a parameter whose default is one of them");
            }
            addOnce(declared.choices, checkText(lua, -1, 200));
        }
    }
    declared.check(declared.byDefault, {});
    return declared;
}

} // namespace

Parameter readParameterDeclaration(lua_State* lua, const Parameters& earlier) {
    return readDeclaration(lua, "parameter", earlier);
}

Parameter readVariableDeclaration(lua_State* lua, const Parameters& earlier) {
    return readDeclaration(lua, "variable", earlier);
}

MetricDeclaration readMetricDeclaration(lua_State* lua, const Names& earlier) {
    checkKeys(lua, {"name", "unit", "better", "reduce", "only_on_success", "title", "help"},
              R"(metric { name = "near_edge", unit = "s", better = "lower", reduce = "sum" })");
    const Column column{.name = textAt(lua, "name"),
                        .unit = textAt(lua, "unit"),
                        .help = textAt(lua, "help"),
                        .better =
                            static_cast<Better>(choiceAt(lua, "better", {"neither", "lower", "higher"})),
                        .onlyOnSuccess = flagAt(lua, "only_on_success"),
                        .headline = true,
                        .title = textAt(lua, "title")};
    checkName(lua, column.name, "metric", earlier);
    return {column, static_cast<Reduction>(choiceAt(lua, "reduce", {"sum", "mean", "min", "max", "last"}))};
}

} // namespace tiltlab::rolling
