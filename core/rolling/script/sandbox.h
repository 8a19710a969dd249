// A Lua state for a stranger's script. It has no files, processes, clock or binary chunks, nothing in it
// differs between launches, and it has budgets of memory, instructions and time.
#pragma once

#include "core/rolling/geometry/simulation_version.h"
#include "core/rolling/script/lua_values.h"
#include "core/rolling/script/spare_blocks.h"

#include <chrono>
#include <deque>
#include <functional>
#include <optional>
#include <stdexcept>

namespace tiltlab::rolling {

struct ScriptError : std::runtime_error {
    ScriptError(int where, const std::string& cause) : std::runtime_error(cause), line(where) {}

    int line; ///< 0 if there is none
};

class Sandbox {
public:
    static constexpr std::size_t maxBytes = 32'000'000;
    /// Where a stage has so many scripted balls that they would have more, they share this evenly.
    static constexpr std::size_t maxBytesOfARun = 512'000'000;
    static constexpr std::size_t maxTextBytes = 16'000;
    /// For the script's own lines as it loads, and then for each frame.
    static constexpr std::int64_t maxInstructions = 1'000'000;
    /// The last resort, and the only limit that depends on the machine. The whole budget usually takes some
    /// milliseconds, but one instruction can copy a million arguments or rehash a vast table.
    static constexpr std::chrono::seconds maxTime{10};

    /// Takes its arguments from the stack, and returns how many results it has pushed.
    using Function = std::function<int(lua_State*)>;

    explicit Sandbox(std::uint64_t seed, std::size_t scriptsInRun = 1,
                     int simulationVersion = newestSimulation);
    ~Sandbox();
    Sandbox(const Sandbox&) = delete;
    Sandbox& operator=(const Sandbox&) = delete;

    /// The one way in: runs `work` with a fresh budget, and turns any error of Lua into a ScriptError.
    void enter(const std::function<void(lua_State*)>& work);

    // Call these within `enter`.
    /// Leaves so many of its results on the stack.
    void run(std::string_view script, int results = 0);
    /// Gives the script `math.randomseed`, for a whole number.
    void allowSeeding();
    /// A call counts as `cost` instructions.
    void push(int cost, Function function);
    void spend(std::int64_t instructions);

private:
    using Clock = std::chrono::steady_clock;

    static Sandbox& of(lua_State* lua);
    static void* allocate(void* sandbox, void* block, std::size_t oldSize, std::size_t size);
    static int noteLine(lua_State* lua);
    void checkEvery(int instructions);
    void checkTime();
    [[noreturn]] void stop(const std::string& cause);

    std::size_t mostBytes_;
    SpareBlocks spare_{mostBytes_ / 8};
    std::size_t bytes_ = 0;
    bool refused_ = false; ///< the last block that was asked for
    bool textTooLong_ = false;
    std::int64_t spent_ = 0;
    Clock::duration elapsed_{};
    std::optional<Clock::time_point> lastCheck_;
    int line_ = 0; ///< of the last error
    std::deque<std::pair<int, Function>> functions_;
    lua_State* lua_;
};

} // namespace tiltlab::rolling
