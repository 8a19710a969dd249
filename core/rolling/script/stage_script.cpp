#include "core/rolling/script/stage_script.h"

#include "core/rolling/script/declaration.h"
#include "core/rolling/script/script_file.h"

#include <fmt/core.h>

#include <set>

namespace tiltlab::rolling {
namespace {

/// Turns what the script has returned into a document. Its tables have no lines, so a place names the way to
/// them.
class TableReader {
public:
    TableReader(lua_State* lua, Sandbox& sandbox, std::string file)
        : lua_(lua), sandbox_(sandbox), file_(std::move(file)) {}

    /// Reads the top of the stack. An empty table is nothing, since it could be a list or not.
    std::optional<TomlNode> read(const std::string& key, const std::string& way, int depth) const {
        constexpr int deepest = 16;
        constexpr int cost = 4;
        sandbox_.spend(cost);
        const SourceLocation place{way.empty() ? file_ : fmt::format("{}: {}", file_, way)};
        if (!lua_istable(lua_, -1)) {
            return TomlNode::scalar(key, place, scalarAt(way));
        }
        if (depth == deepest) {
            fail(lua_, fmt::format("{} nests deeper than the limit of {}; does a table hold itself?", way,
                                   deepest));
        }
        luaL_checkstack(lua_, 4, nullptr);
        const auto [names, count] = keysAt(way);
        std::vector<TomlNode> children;
        const auto add = [&](const std::string& name, const std::string& step) {
            if (std::optional<TomlNode> child = read(name, way + step, depth + 1)) {
                children.push_back(std::move(*child));
            }
            lua_pop(lua_, 1);
        };
        for (const std::string& name : names) {
            lua_pushstring(lua_, name.c_str());
            lua_rawget(lua_, -2);
            add(name, (way.empty() ? "" : ".") + name);
        }
        for (lua_Integer index = 1; index <= count; ++index) {
            lua_rawgeti(lua_, -1, index);
            add(key, fmt::format("[{}]", index));
        }
        if (names.empty() && count == 0) {
            return std::nullopt;
        }
        return names.empty() ? TomlNode::list(key, place, std::move(children))
                             : TomlNode::table(key, place, std::move(children));
    }

private:
    static constexpr std::size_t longestText = 16'000;

    Value scalarAt(const std::string& way) const {
        switch (lua_type(lua_, -1)) {
        case LUA_TNUMBER:
            return lua_tonumber(lua_, -1);
        case LUA_TBOOLEAN:
            return lua_toboolean(lua_, -1) != 0;
        case LUA_TSTRING:
            sandbox_.spend(static_cast<std::int64_t>(lua_rawlen(lua_, -1) / 16));
            return checkText(lua_, -1, longestText);
        default:
            fail(lua_, fmt::format("{} is {}, and must be a number, a boolean, a string or a table", way,
                                   luaL_typename(lua_, -1)));
        }
    }

    /// The keys that are names, and the number of the others.
    std::pair<std::set<std::string>, lua_Integer> keysAt(const std::string& way) const {
        constexpr std::size_t longestKey = 100;
        std::set<std::string> names;
        lua_Integer count = 0;
        for (lua_pushnil(lua_); lua_next(lua_, -2) != 0; lua_pop(lua_, 1)) {
            if (lua_type(lua_, -2) == LUA_TSTRING) {
                names.insert(checkText(lua_, -2, longestKey));
            } else {
                ++count;
            }
        }
        if (!names.empty() && count > 0) {
            fail(lua_,
                 fmt::format("{} has values with names and values without", way.empty() ? "the stage" : way));
        }
        return {names, count};
    }

    lua_State* lua_;
    Sandbox& sandbox_;
    std::string file_;
};

/// Adds what the script declares to `variables`.
TomlNode runStageScript(const std::string& name, const std::string& text, int simulationVersion,
                        const Settings& values, Parameters& variables) {
    std::optional<TomlNode> document;
    try {
        Sandbox sandbox(0, 1, simulationVersion);
        sandbox.enter([&](lua_State* lua) {
            sandbox.allowSeeding();
            sandbox.push(1000, [&](lua_State* state) {
                const Parameter& variable = variables.emplace_back(readVariableDeclaration(state, variables));
                if (variable.type == ValueType::Integer) {
                    lua_pushinteger(state, static_cast<lua_Integer>(variable.number(values)));
                } else {
                    pushValue(state, variable.in(values));
                }
                return 1;
            });
            lua_setglobal(lua, "variable");
            sandbox.run(text, 1);
            if (lua_istable(lua, -1)) {
                document = TableReader(lua, sandbox, name).read("the stage", "", 0);
            }
        });
    } catch (const ScriptError& error) {
        throw InputError({name, error.line}, error.what());
    }
    if (!document || !document->isTable()) {
        throw InputError({name}, "a stage's script must end by returning its tables, as in return { start = "
                                 "{ 0, 0, 0.4 }, goal = ..., body = ... }");
    }
    if (const TomlNode* table = document->find("variable")) {
        table->fail(R"(a script declares each by a call, as in variable { name = "width", default = 2 })");
    }
    return *document;
}

} // namespace

StageTemplate loadStageScript(const std::string& name, const std::string& text, int simulationVersion) {
    checkScriptText(name, text);
    StageTemplate source{.document = [=](const Settings& values) {
        Parameters declared;
        return runStageScript(name, text, simulationVersion, values, declared);
    }};
    runStageScript(name, text, simulationVersion, {}, source.variables);
    return source;
}

} // namespace tiltlab::rolling
