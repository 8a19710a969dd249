#include "core/experiment/planned_search.h"

#include <fmt/core.h>

namespace tiltlab {

std::vector<std::int64_t> PlannedSearch::runsOf(std::int64_t trial) const {
    std::vector<std::int64_t> runs;
    for (const auto& [first, count] : stretches) {
        for (std::int64_t run = 0; run < count; ++run) {
            runs.push_back(first + trial * count + run);
        }
    }
    return runs;
}

void checkObjective(const Objective& objective, const ResultColumns& reported, const SourceLocation& place) {
    const Column* metric = findNamed(reported.metrics, objective.metric);
    if (metric == nullptr) {
        throw InputError(place, unknownName("metric", objective.metric, namesOf(reported.metrics)));
    }
    if (!metric->isNumeric()) {
        throw InputError(place, objective.metric + " does not hold numbers");
    }
    if (objective.failure && !std::isfinite(*objective.failure)) {
        throw InputError(place, "failure must be a number");
    }
    if (metric->onlyOnSuccess && !objective.failure) {
        throw InputError(place,
                         fmt::format("{} counts only on success, so say what a failed run counts as, as in "
                                     "failure = 2000",
                                     objective.metric));
    }
}

Value objectiveOf(const Objective& objective, const Column& metric, const Value& value, bool succeeded) {
    const bool counts = !isMissing(value) && (succeeded || !metric.onlyOnSuccess);
    return counts || !objective.failure ? value : Value(*objective.failure);
}

} // namespace tiltlab
