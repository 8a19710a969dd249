#include "core/rolling/script/sandbox.h"

#include "core/base/cancellation.h"
#include "core/base/system.h"
#include "core/base/text.h"
#include "core/base/value.h"
#include "core/rolling/script/prelude.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <memory>

namespace tiltlab::rolling {
namespace {

constexpr std::string_view scriptChunk = "=script";
constexpr std::string_view preludeChunk = "=prelude";
constexpr char seedingKey = 0;   // its address is the key of Lua's own math.randomseed, in the registry
constexpr int countEvery = 1000; // instructions

/// `mode` is "t" for text, and "b" for bytecode, which only the prelude may be.
void loadPrelude(lua_State* lua, std::string_view bytes, const char* mode) {
    if (luaL_loadbufferx(lua, bytes.data(), bytes.size(), std::string(preludeChunk).c_str(), mode) !=
        LUA_OK) {
        lua_error(lua);
    }
}

/// Compiling it takes as long as a short run.
std::string compilePrelude(lua_State* lua) {
    std::string bytecode;
    loadPrelude(lua, prelude, "t");
    const auto append = [](lua_State* /*lua*/, const void* bytes, std::size_t size, void* to) {
        static_cast<std::string*>(to)->append(static_cast<const char*>(bytes), size);
        return 0;
    };
    lua_dump(lua, append, &bytecode, 0);
    return bytecode;
}

/// Numbers, then strings, then booleans. Lua's own order depends on where things lie in memory.
int pushSortedKeys(lua_State* lua, Sandbox& sandbox) {
    if (!lua_istable(lua, 1)) {
        fail(lua, fmt::format("pairs and next need a table, not {}", luaL_typename(lua, 1)));
    }
    std::vector<std::pair<std::variant<long double, std::string_view, bool>, int>> keys;
    lua_newtable(lua); // as they come
    for (lua_pushnil(lua); lua_next(lua, 1) != 0;) {
        const int place = static_cast<int>(keys.size()) + 1;
        lua_pop(lua, 1);
        if (lua_isinteger(lua, -1) != 0) {
            keys.emplace_back(static_cast<long double>(lua_tointeger(lua, -1)), place);
        } else if (lua_type(lua, -1) == LUA_TNUMBER) {
            keys.emplace_back(static_cast<long double>(lua_tonumber(lua, -1)), place);
        } else if (lua_type(lua, -1) == LUA_TSTRING) {
            keys.emplace_back(std::string_view(lua_tostring(lua, -1), lua_rawlen(lua, -1)), place);
        } else if (lua_isboolean(lua, -1)) {
            keys.emplace_back(lua_toboolean(lua, -1) != 0, place);
        } else {
            fail(lua, "pairs and next need keys that are numbers, strings or booleans");
        }
        lua_pushvalue(lua, -1);
        lua_rawseti(lua, -3, place);
    }
    sandbox.spend(10 * std::ssize(keys));
    std::ranges::sort(keys);
    lua_createtable(lua, static_cast<int>(keys.size()), 0);
    for (int sorted = 0; const auto& [key, place] : keys) {
        lua_rawgeti(lua, -2, place);
        lua_rawseti(lua, -2, ++sorted);
    }
    return 1;
}

/// Lua's own `tostring` would show an address.
int pushWords(lua_State* lua) {
    lua_settop(lua, 1);
    if (lua_isstring(lua, 1) != 0 || lua_isboolean(lua, 1) ||
        luaL_getmetafield(lua, 1, "__tostring") != LUA_TNIL) {
        luaL_tolstring(lua, 1, nullptr);
    } else {
        lua_pushstring(lua, luaL_typename(lua, 1));
    }
    return 1;
}

/// Lua begins a message with "chunk:line: ".
ScriptError errorOf(std::string_view message, int line) {
    for (const std::string_view chunk : {scriptChunk, preludeChunk}) {
        const std::size_t end = message.find(": ");
        if (message.starts_with(chunk.substr(1)) && end != std::string_view::npos && end > chunk.size()) {
            if (chunk == scriptChunk) {
                std::from_chars(&message[chunk.size()], &message[end], line);
            }
            message.remove_prefix(end + 2);
        }
    }
    return {line, std::string(message)};
}

} // namespace

Sandbox::Sandbox(std::uint64_t seed, std::size_t scriptsInRun, int simulationVersion)
    : mostBytes_(std::min(maxBytes, maxBytesOfARun / scriptsInRun)), lua_(lua_newstate(allocate, this)) {
    if (lua_ == nullptr) {
        throw std::bad_alloc();
    }
    enter([&](lua_State* lua) {
        for (const luaL_Reg& library : {luaL_Reg{LUA_GNAME, luaopen_base},
                                        {LUA_MATHLIBNAME, luaopen_math},
                                        {LUA_STRLIBNAME, luaopen_string},
                                        {LUA_TABLIBNAME, luaopen_table}}) {
            luaL_requiref(lua, library.name, library.func, 1);
        }
        lua_register(lua, "tostring", pushWords);
        lua_getglobal(lua, LUA_MATHLIBNAME);
        lua_getfield(lua, -1, "randomseed");
        lua_rawsetp(lua, LUA_REGISTRYINDEX, &seedingKey);
        // In a state of its own, so that the first run's is like any other's.
        static const std::string bytecode = compilePrelude(
            std::unique_ptr<lua_State, decltype(&lua_close)>(luaL_newstate(), lua_close).get());
        loadPrelude(lua, bytecode, "b");
        lua_pushinteger(lua, static_cast<lua_Integer>(seed));
        push(10, [this](lua_State* state) { return pushSortedKeys(state, *this); });
        lua_pushboolean(lua, simulationVersion >= since::standardLua ? 1 : 0);
        lua_call(lua, 3, 0);
        openVectors(lua);
        // A script's heap is small, and would be collected every few frames.
        lua_gc(lua, LUA_GCINC, 400, 0, 0);
    });
}

Sandbox::~Sandbox() {
    lua_close(lua_);
}

Sandbox& Sandbox::of(lua_State* lua) {
    void* sandbox = nullptr;
    lua_getallocf(lua, &sandbox);
    return *static_cast<Sandbox*>(sandbox);
}

/// For a new block, `oldSize` is the kind of object.
void* Sandbox::allocate(void* sandbox, void* block, std::size_t oldSize, std::size_t size) {
    constexpr std::size_t textHeader = 32;
    // Shorter ones are shared, so whether one is made depends on the collector.
    constexpr std::size_t longText = 128;
    Sandbox& self = *static_cast<Sandbox*>(sandbox);
    const std::size_t others = self.bytes_ - (block != nullptr ? oldSize : 0);
    if (size == 0) {
        if (block != nullptr) {
            self.spare_.give(block, oldSize);
        }
        self.bytes_ = others;
        return nullptr;
    }
    const bool isText = block == nullptr && oldSize == LUA_TSTRING;
    self.textTooLong_ = isText && size > maxTextBytes + textHeader;
    // After a refusal Lua collects all garbage, and asks again. Without some room beyond the limit, a heap
    // that is nearly full would be collected for every block.
    const std::size_t forGarbage = self.mostBytes_ / 4;
    self.refused_ = others + size > self.mostBytes_ + (self.refused_ ? 0 : forGarbage);
    if (self.textTooLong_ || self.refused_) {
        return nullptr;
    }
    void* moved = block == nullptr ? self.spare_.take(size) : std::realloc(block, size);
    if (moved != nullptr) {
        self.bytes_ = others + size;
        self.spent_ += isText && size > longText ? static_cast<std::int64_t>(size / 32) : 0;
    }
    return moved;
}

void Sandbox::spend(std::int64_t instructions) {
    spent_ += instructions;
    if (spent_ > maxInstructions) {
        stop(fmt::format("the script takes more than the limit of {} at a time; is a loop endless?",
                         counted(maxInstructions, "instruction")));
    }
}

void Sandbox::checkEvery(int instructions) {
    lua_sethook(
        lua_,
        [](lua_State* lua, lua_Debug*) {
            of(lua).spend(countEvery);
            of(lua).checkTime();
        },
        LUA_MASKCOUNT, instructions);
}

void Sandbox::checkTime() {
    if (isCancelled()) {
        stop(Cancelled().what());
    }
    // Planning a route, or a process that is suspended, makes one long gap, which is not the script's fault.
    constexpr Clock::duration longestGap = std::chrono::seconds(1);
    const Clock::time_point now = Clock::now();
    elapsed_ += std::min(now - lastCheck_.value_or(now), longestGap);
    lastCheck_ = now;
    if (elapsed_ > maxTime) {
        stop(fmt::format("the script takes more than the limit of {} s at a time", maxTime.count()));
    }
}

/// An error calls each pending `__close`, which could add more of them, unless its first instruction fails
/// too.
void Sandbox::stop(const std::string& cause) {
    checkEvery(1);
    fail(lua_, cause);
}

int Sandbox::noteLine(lua_State* lua) {
    lua_Debug frame{};
    for (int depth = 1; depth < 20 && lua_getstack(lua, depth, &frame) != 0; ++depth) {
        if (lua_getinfo(lua, "Sl", &frame) != 0 && frame.source == scriptChunk) {
            of(lua).line_ = frame.currentline;
            break;
        }
    }
    return 1;
}

void Sandbox::enter(const std::function<void(lua_State*)>& work) {
    const PlainLocale locale; // Lua reads and writes numbers, and compares text, through the C library
    spent_ = 0;
    elapsed_ = {};
    lastCheck_.reset();
    line_ = 0;
    checkEvery(countEvery);
    lua_settop(lua_, 0);
    lua_pushcfunction(lua_, noteLine);
    lua_pushcfunction(lua_, [](lua_State* lua) {
        const auto& own = *static_cast<const std::function<void(lua_State*)>*>(lua_touserdata(lua, 1));
        lua_settop(lua, 0);
        own(lua);
        return 0;
    });
    lua_pushlightuserdata(lua_, const_cast<std::function<void(lua_State*)>*>(&work));
    const int status = lua_pcall(lua_, 1, 0, 1);
    if (status == LUA_OK) {
        return;
    }
    cancellationPoint(); // Lua has turned a cancellation into an error of its own
    const bool isText = lua_type(lua_, -1) == LUA_TSTRING;
    const std::string message =
        isText ? checkText(lua_, -1, 400) : "the script fails with an error that is not text";
    if (status == LUA_ERRMEM || message == "not enough memory") {
        throw ScriptError(line_, textTooLong_
                                     ? "a string is longer than the limit of " + sizeText(maxTextBytes)
                                     : "the script takes more than the limit of " + sizeText(mostBytes_) +
                                           " of memory");
    }
    throw errorOf(message, line_);
}

void Sandbox::allowSeeding() {
    lua_getglobal(lua_, LUA_MATHLIBNAME);
    push(1, [](lua_State* lua) {
        const lua_Integer seed = luaL_checkinteger(lua, 1); // without one, Lua would ask the clock
        lua_rawgetp(lua, LUA_REGISTRYINDEX, &seedingKey);
        lua_pushinteger(lua, seed);
        lua_call(lua, 1, 0);
        return 0;
    });
    lua_setfield(lua_, -2, "randomseed");
    lua_pop(lua_, 1);
}

void Sandbox::run(std::string_view script, int results) {
    // In pieces, since the time to compile some texts grows with the square of their length.
    const auto read = [](lua_State* lua, void* source, std::size_t* size) {
        constexpr std::size_t pieceBytes = 1000;
        of(lua).checkTime();
        std::string_view& rest = *static_cast<std::string_view*>(source);
        const char* piece = rest.data();
        *size = std::min(rest.size(), pieceBytes);
        rest.remove_prefix(*size);
        return piece;
    };
    script = withoutByteOrderMark(script);
    if (lua_load(lua_, read, &script, std::string(scriptChunk).c_str(), "t") != LUA_OK) {
        lua_error(lua_);
    }
    lua_call(lua_, 0, results);
}

void Sandbox::push(int cost, Function function) {
    lua_pushlightuserdata(lua_, &functions_.emplace_back(cost, std::move(function)));
    lua_pushcclosure(
        lua_,
        [](lua_State* lua) {
            const auto& [price, call] =
                *static_cast<std::pair<int, Function>*>(lua_touserdata(lua, lua_upvalueindex(1)));
            of(lua).spend(price);
            try {
                cancellationPoint();
                return call(lua);
            } catch (const std::exception& error) { // Lua would catch it, and lose its message
                fail(lua, error.what());
            }
        },
        1);
}

} // namespace tiltlab::rolling
