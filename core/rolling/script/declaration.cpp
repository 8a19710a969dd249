#include "core/rolling/script/declaration.h"

#include "core/rolling/navigation/local_controller.h"
#include "core/rolling/script/script_file.h"
#include "core/rolling/simulation/run_metrics.h"
#include "core/rolling/stage/parameters.h"
#include "core/rolling/tasks/obstacle_task.h"
#include "core/rolling/tasks/patrol_task.h"
#include "core/rolling/tasks/task_kinds.h"

#include <fmt/core.h>

#include <set>

namespace tiltlab::rolling {
namespace {

constexpr std::size_t mostParameters = 100;
constexpr double widest = 1e6;

/// The parameters that a script has already, and the other columns of a study.
Names takenNames() {
    Names taken{"study", "run", "stage", "agent", "repeat", "seed", "outcome", "hash", "collisions"};
    const auto take = [&](const auto& items) {
        std::ranges::copy(namesOf(items), std::back_inserter(taken));
    };
    take(parameter::all());
    take(LocalController::parameters());
    take(PatrolTask::parameters());

    take(ObstacleTask::parameters());

    take(scriptParameters());
    take(LocalController::metricColumns());
    Measures measures = commonMeasures();
    std::ranges::for_each(taskKinds(), [&](const TaskKind& task) { task.declare(measures); });
    take(measures.metrics);
    return taken;
}

void checkKeys(lua_State* lua) {
    const Names known{"name", "default", "min", "max", "integer", "choices", "unit", "help"};
    std::set<std::string> keys;
    for (lua_pushnil(lua); lua_next(lua, 1) != 0; lua_pop(lua, 1)) {
        if (lua_type(lua, -2) != LUA_TSTRING) {
            fail(lua, R"(every value needs its key, as in parameter { name = "w4", default = 0.2 })");
        }
        keys.insert(checkText(lua, -2, 40));
    }
    for (const std::string& key : keys) {
        if (!contains(known, key)) {
            fail(lua, unknownName("key", key, known));
        }
    }
}

void checkName(lua_State* lua, const std::string& name, const Parameters& earlier) {
    static const Names taken = takenNames();
    if (name.empty() || name.size() > 40 || name.front() < 'a' ||
        name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") != std::string::npos) {
        fail(lua, fmt::format("a parameter's name is a small letter and then up to 39 small letters, digits "
                              "and _, not '{}'",
                              name));
    }
    if (contains(taken, name)) {
        fail(lua, fmt::format("Tiltlab already uses the name '{}'; choose another", name));
    }
    if (findNamed(earlier, name) != nullptr) {
        fail(lua, fmt::format("the parameter '{}' is declared twice", name));
    }
    if (earlier.size() == mostParameters) {
        fail(lua, "the script has more than the limit of " + counted(mostParameters, "parameter"));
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

} // namespace

Parameter readDeclaration(lua_State* lua, const Parameters& earlier) {
    if (!lua_istable(lua, 1)) {
        fail(lua, R"(write parameter { name = "w4", default = 0.2, min = 0, max = 1 })");
    }
    checkKeys(lua);
    const auto text = [lua](const char* key) {
        return has(lua, key, LUA_TSTRING) ? checkText(lua, -1, 200) : "";
    };
    Parameter declared{.name = text("name"),
                       .min = has(lua, "min", LUA_TNUMBER) ? checkFinite(lua, -1) : -widest,
                       .max = has(lua, "max", LUA_TNUMBER) ? checkFinite(lua, -1) : widest,
                       .unit = text("unit"),
                       .help = text("help")};
    checkName(lua, declared.name, earlier);
    switch (pushField(lua, "default")) {
    case LUA_TNUMBER:
        declared.byDefault = checkFinite(lua, -1);
        declared.type = has(lua, "integer", LUA_TBOOLEAN) && lua_toboolean(lua, -1) != 0 ? ValueType::Integer
                                                                                         : ValueType::Number;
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
        fail(lua, fmt::format("the parameter '{}' needs a default: a number, a boolean or a string",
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

} // namespace tiltlab::rolling
