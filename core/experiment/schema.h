// What a study's rows mean. It is stored with them, so that reading a study needs no world.
#pragma once

#include "core/world/column.h"

#include <cstdint>
#include <string>
#include <vector>

namespace tiltlab {

/// The names of the columns that every study has.
namespace column {
inline constexpr const char* study = "study"; ///< only where several studies are read as one
inline constexpr const char* run = "run";
inline constexpr const char* stage = "stage";
inline constexpr const char* agent = "agent";
inline constexpr const char* repeat = "repeat";
inline constexpr const char* seed = "seed";
inline constexpr const char* trial = "trial"; ///< these two only where an agent has a search
inline constexpr const char* objective = "objective";
inline constexpr std::string_view objectivePrefix =
    "objective_"; ///< these three in its place, with several objectives
inline constexpr const char* generation = "generation";
inline constexpr const char* rescoredTrial = "rescored_trial";
inline constexpr const char* outcome = "outcome";
inline constexpr const char* hash = "hash";
} // namespace column

/// The runs of one agent on one stage, which have consecutive numbers.
struct Block {
    std::string stage;
    std::string agent;
    std::string kind;
    std::int64_t firstRun = 1;
    std::int64_t runs = 0;
    Settings
        values; ///< of every parameter but those that a stage's variants set; a row's own values come first
    std::string file; ///< the agent's, if it has one
};

struct Schema {
    std::vector<Column> columns;
    std::vector<Outcome> outcomes;
    Names ranking; ///< the metrics that decide the best setting, in order
    Names weights; ///< of the first simplex
    std::vector<Block> blocks;

    Names measures;                ///< the files of those that watch every run
    std::int64_t importedRuns = 0; ///< of a study that was made from a CSV file, and so has no blocks

    bool imported() const { return importedRuns > 0; }
    std::int64_t plannedRuns() const;
    /// Throws when the experiment has no run of that number.
    const Block& blockOf(std::int64_t run) const;
    Names namesWith(Role role) const;
    /// The columns that hold its searches' objectives; none without a search.
    Names objectives() const;
    bool hasSearch() const { return !objectives().empty(); }
};

} // namespace tiltlab
