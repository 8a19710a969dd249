#include "core/rolling/script/lua_values.h"

#include "core/base/value.h"

#include <boost/locale/encoding_utf.hpp>
#include <fmt/core.h>

namespace tiltlab::rolling {
namespace {

constexpr char metatableKey = 0; // its address is the key, in the registry

Vec2 vectorAt(lua_State* lua, int index) {
    const bool isTable = lua_istable(lua, index);
    if (!isTable || lua_getfield(lua, index, "x") != LUA_TNUMBER ||
        lua_getfield(lua, index, "y") != LUA_TNUMBER) {
        fail(lua, fmt::format("a vector, such as vec(0, 1), is needed here, not {}",
                              isTable ? "this table" : luaL_typename(lua, index)));
    }
    Vec2 vector(lua_tonumber(lua, -2), lua_tonumber(lua, -1));
    lua_pop(lua, 2);
    return vector;
}

double finite(lua_State* lua, double number) {
    constexpr double largest = 1e9;
    if (!std::isfinite(number)) {
        fail(lua, fmt::format("a number is {}; was something divided by zero?",
                              std::isnan(number) ? "not a number" : toText(number)));
    }
    if (std::abs(number) > largest) {
        fail(lua, fmt::format("a number is {}, and the limit is {} from zero", toText(number),
                              withThousands(static_cast<std::int64_t>(largest))));
    }
    return number;
}

int give(lua_State* lua, const Vec2& vector) {
    pushVector(lua, vector);
    return 1;
}

int give(lua_State* lua, double number) {
    lua_pushnumber(lua, number);
    return 1;
}

int multiply(lua_State* lua) {
    const int factor = lua_istable(lua, 1) ? 2 : 1;
    if (lua_type(lua, factor) != LUA_TNUMBER) {
        fail(lua,
             fmt::format("a vector can be multiplied by a number, not by {}", luaL_typename(lua, factor)));
    }
    return give(lua, lua_tonumber(lua, factor) * vectorAt(lua, 3 - factor));
}

int compare(lua_State* lua) {
    lua_pushboolean(lua, static_cast<int>(vectorAt(lua, 1) == vectorAt(lua, 2)));
    return 1;
}

int describe(lua_State* lua) {
    const Vec2 vector = vectorAt(lua, 1);
    lua_pushstring(lua, fmt::format("({:.4g}, {:.4g})", vector.x(), vector.y()).c_str());
    return 1;
}

constexpr auto methods = std::to_array<luaL_Reg>({
    {"__add", [](lua_State* lua) { return give(lua, vectorAt(lua, 1) + vectorAt(lua, 2)); }},
    {"__sub", [](lua_State* lua) { return give(lua, vectorAt(lua, 1) - vectorAt(lua, 2)); }},
    {"__unm", [](lua_State* lua) { return give(lua, -vectorAt(lua, 1)); }},
    {"__div", [](lua_State* lua) { return give(lua, vectorAt(lua, 1) / luaL_checknumber(lua, 2)); }},
    {"__mul", multiply},
    {"__eq", compare},
    {"__tostring", describe},
    {"dot", [](lua_State* lua) { return give(lua, vectorAt(lua, 1).dot(vectorAt(lua, 2))); }},
    {"length", [](lua_State* lua) { return give(lua, vectorAt(lua, 1).norm()); }},
    {"left", [](lua_State* lua) { return give(lua, leftOf(vectorAt(lua, 1))); }},
    {"unit", [](lua_State* lua) { return give(lua, vectorAt(lua, 1).normalized()); }},
    {nullptr, nullptr},
});

} // namespace

void openVectors(lua_State* lua) {
    lua_newtable(lua);
    luaL_setfuncs(lua, methods.data(), 0);
    lua_pushvalue(lua, -1);
    lua_setfield(lua, -2, "__index");
    // A script sees only that table. In the true metatable it could put a finalizer, which no budget stops.
    lua_newtable(lua);
    luaL_setfuncs(lua, methods.data(), 0);
    for (const char* key : {"__index", "__metatable"}) {
        lua_pushvalue(lua, -2);
        lua_setfield(lua, -2, key);
    }
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &metatableKey);
    lua_pop(lua, 1);
    lua_register(lua, "vec", [](lua_State* state) {
        return give(state, Vec2(luaL_optnumber(state, 1, 0), luaL_optnumber(state, 2, 0)));
    });
}

void pushVector(lua_State* lua, const Vec2& vector) {
    lua_createtable(lua, 0, 2);
    lua_pushnumber(lua, vector.x());
    lua_setfield(lua, -2, "x");
    lua_pushnumber(lua, vector.y());
    lua_setfield(lua, -2, "y");
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &metatableKey);
    lua_setmetatable(lua, -2);
}

Vec2 checkVector(lua_State* lua, int index) {
    const Vec2 vector = vectorAt(lua, index);
    return {finite(lua, vector.x()), finite(lua, vector.y())};
}

void pushValue(lua_State* lua, const Value& value) {
    if (const auto* number = std::get_if<double>(&value)) {
        lua_pushnumber(lua, *number);
    } else if (const auto* flag = std::get_if<bool>(&value)) {
        lua_pushboolean(lua, static_cast<int>(*flag));
    } else {
        lua_pushstring(lua, toText(value).c_str());
    }
}

double checkFinite(lua_State* lua, int index) {
    return finite(lua, luaL_checknumber(lua, index));
}

std::string checkText(lua_State* lua, int index, std::size_t mostBytes) {
    const std::string_view text = std::string_view(luaL_checkstring(lua, index)).substr(0, mostBytes);
    return boost::locale::conv::utf_to_utf<char>(std::string(text));
}

void fail(lua_State* lua, const std::string& cause) {
    lua_pushlstring(lua, cause.data(), cause.size());
    lua_error(lua);
    std::terminate(); // lua_error does not return, and is not declared so
}

} // namespace tiltlab::rolling
