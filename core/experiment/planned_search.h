// Where a search's runs lie in a plan. Their values are only known as the search goes.
#pragma once

#include "core/experiment/search_space.h"
#include "core/world/world.h"

namespace tiltlab {

struct PlannedSearch {
    std::size_t agent = 0;
    SearchSpace space;
    std::int64_t trials = 0;
    std::int64_t affordable = 0; ///< trials, of which there are fewer if the space has fewer settings
    std::int64_t winners = 1;    ///< the trials that are scored again on fresh seeds

    /// The runs of its trials, or of its winners, on one stage.
    struct Stretch {
        std::int64_t firstRun = 1;
        std::int64_t runsOfEach = 1;
    };
    std::vector<Stretch> ofTrials;
    std::vector<Stretch> ofWinners;

    /// Both are counted from 0 here. Trials are counted from 1 in a study.
    std::vector<std::int64_t> runsOf(std::int64_t trial) const;
    std::vector<std::int64_t> runsOfWinner(std::int64_t winner) const;
};

/// The label under which the winners of the agent's search are scored again.
std::string winnerLabel(const AgentSetup& agent);

/// Throws unless its method and population suit its objectives.
void checkMethod(const SearchSpec& search, const SourceLocation& place);
/// Throws unless runs with these columns can be judged so.
void checkObjective(const Objective& objective, const ResultColumns& reported, const SourceLocation& place);
/// The name of the column that holds one of the search's objectives.
std::string columnOf(const Objective& objective, const SearchSpec& search);

} // namespace tiltlab
