#include "core/rolling/script/rollout.h"

#include "core/rolling/script/lua_values.h"

namespace tiltlab::rolling {

int rollOut(lua_State* lua, Sandbox& sandbox, Rehearsal& rehearsal) {
    constexpr int costOfFrame = 50; // instructions, for each ball
    luaL_checktype(lua, 1, LUA_TTABLE);
    const double held = lua_isnoneornil(lua, 2) ? 1 : checkFinite(lua, 2);
    if (held < 1 || held != std::floor(held)) {
        fail(lua, "rollout holds each stick for a whole number of frames, from 1");
    }
    lua_settop(lua, 1);
    rehearsal.begin();
    const int first = rehearsal.frame();
    const BallState& ball = rehearsal.ball();
    lua_newtable(lua);
    lua_newtable(lua);
    for (lua_Integer place = 1; !rehearsal.hasEnded() && lua_rawgeti(lua, 1, place) != LUA_TNIL; ++place) {
        if (!lua_istable(lua, 4)) {
            fail(lua, "rollout takes a list of sticks, such as { vec(0, 1), vec(1, 0) }");
        }
        const Vec2 stick = checkVector(lua, 4);
        for (int frame = 0; frame < held && !rehearsal.hasEnded(); ++frame) {
            sandbox.spend(costOfFrame * static_cast<std::int64_t>(rehearsal.simulation().ballCount()));
            rehearsal.step({stick});
        }
        lua_settop(lua, 3);
        pushVector(lua, ball.position.head<2>());
        lua_rawseti(lua, 3, place);
    }
    lua_settop(lua, 3);
    lua_setfield(lua, 2, "path");
    for (const auto& [name, vector] : {std::pair("position", ball.position), {"velocity", ball.velocity}}) {
        pushVector(lua, vector.head<2>());
        lua_setfield(lua, 2, name);
    }
    const std::optional<Ending>& ending = rehearsal.simulation().ending();
    for (const auto& [name, value] : Settings{{"height", ball.position.z()},
                                              {"on_ground", ball.onGround},
                                              {"frames", static_cast<double>(rehearsal.frame() - first)}}) {
        pushValue(lua, value);
        lua_setfield(lua, 2, name.c_str());
    }
    if (ending) {
        pushValue(lua, std::string(ending->outcome));
        lua_setfield(lua, 2, "outcome");
    }
    return 1;
}

} // namespace tiltlab::rolling
