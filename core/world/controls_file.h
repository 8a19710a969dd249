// A run's actions as a CSV file, which `run --record` writes and the agent `recorded` plays.
// docs/environment.md has the format.
#pragma once

#include "core/world/agent_abort.h"
#include "core/world/world.h"

#include <iosfwd>

namespace tiltlab {

inline constexpr std::size_t maxControlsBytes = 200'000'000;

/// The kind `recorded`, which every world has.
AgentInfo recordedAgentInfo();

/// A header and a row for each action, whose parts are declared as `actions`.
void writeControls(std::ostream& out, const Parameters& actions, std::span<const ActionValues> rows);

/// The same with a column `seed`, for a file that holds the controls of several runs.
void writeControlsOfSeed(std::ostream& out, const Parameters& actions, std::span<const ActionValues> rows,
                         std::uint32_t seed, bool withHeader);

class ControlsFile : public AgentFile {
public:
    /// `actions` are all the parts that the world's actions can have. One that is text has its choices only
    /// on a stage. Throws, with the line, on a fault in the file.
    ControlsFile(const std::string& fileName, const std::string& bytes, const Parameters& actions);

    /// How far a run has played.
    struct Cursor {
        std::uint64_t seed = 0;
        std::size_t steps = 0;
    };

    /// The next row for the cursor's seed, which moves on. Throws an AgentAbort when there are no more.
    std::size_t takeRow(Cursor& cursor) const;
    /// A part of an action, or its default if the file has no such column.
    double number(std::size_t row, const Parameter& part) const;
    /// The name of the choice that a row makes, in lower case; empty for the default.
    const std::string& choice(std::size_t row) const { return words_[choices_[row]]; }
    /// What an agent throws for a row that it cannot play. It names the file and the line.
    AgentAbort faultIn(std::size_t row, const std::string& cause) const;

private:
    std::map<std::string, std::vector<double>> numbers_; ///< by column
    Names words_{""};
    std::vector<std::uint32_t> choices_; ///< for each row, an index into `words_`
    std::vector<int> lines_;
    std::map<std::uint64_t, std::vector<std::uint32_t>> rowsBySeed_; ///< under 0, if it has no such column
    bool hasSeeds_ = false;
};

} // namespace tiltlab
