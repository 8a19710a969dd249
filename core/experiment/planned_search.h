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
    /// The runs of its trials on one stage.
    struct Stretch {
        std::int64_t firstRun = 1;
        std::int64_t runsPerTrial = 1;
    };
    std::vector<Stretch> stretches;
    std::vector<std::int64_t> winnersRuns;

    /// Trials are counted from 0 here, and from 1 in a study.
    std::vector<std::int64_t> runsOf(std::int64_t trial) const;
};

/// The label under which a search's winner is scored again.
inline std::string winnerLabel(const std::string& agent) {
    return agent + " winner";
}

/// Throws unless runs with these columns can be judged so.
void checkObjective(const Objective& objective, const ResultColumns& reported, const SourceLocation& place);

/// The metric, or what counts in its place.
Value objectiveOf(const Objective& objective, const Column& metric, const Value& value, bool succeeded);

} // namespace tiltlab
