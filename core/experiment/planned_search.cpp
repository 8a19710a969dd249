#include "core/experiment/planned_search.h"

#include "core/experiment/schema.h"

#include <fmt/core.h>

#include <algorithm>

namespace tiltlab {

namespace {

std::vector<std::int64_t> runsIn(const std::vector<PlannedSearch::Stretch>& stretches, std::int64_t place) {
    std::vector<std::int64_t> runs;
    for (const auto& [first, count] : stretches) {
        for (std::int64_t run = 0; run < count; ++run) {
            runs.push_back(first + place * count + run);
        }
    }
    return runs;
}

} // namespace

std::vector<std::int64_t> PlannedSearch::runsOf(std::int64_t trial) const {
    return runsIn(ofTrials, trial);
}

std::vector<std::int64_t> PlannedSearch::runsOfWinner(std::int64_t winner) const {
    return runsIn(ofWinners, winner);
}

std::string winnerLabel(const AgentSetup& agent) {
    return agent.name() + (agent.searchSpec->hasFront() ? " front" : " winner");
}

void checkMethod(const SearchSpec& search, const SourceLocation& place) {
    if (search.objectives.size() > SearchSpec::mostObjectives) {
        throw InputError(place,
                         fmt::format("a search has at most {} objectives", SearchSpec::mostObjectives));
    }
    for (const Objective& objective : search.objectives) {
        if (std::ranges::count(search.objectives, objective.metric, &Objective::metric) > 1) {
            throw InputError(place, objective.metric + " is an objective twice");
        }
    }
    if (search.method == SearchSpec::Method::Cmaes && search.hasFront()) {
        throw InputError(place, "cmaes takes one objective; for several, the method is nsga2");
    }
    if (search.method == SearchSpec::Method::Nsga2 && !search.hasFront()) {
        throw InputError(place, "nsga2 takes several objectives; for one, the method is cmaes");
    }
    if (search.method == SearchSpec::Method::Nsga2 && search.population.value_or(4) % 4 != 0) {
        throw InputError(place, "the population of nsga2 must be a multiple of 4");
    }
    if (search.front < 1) {
        throw InputError(place, "front must be a whole number from 1 up");
    }
}

std::string columnOf(const Objective& objective, const SearchSpec& search) {
    return search.hasFront() ? std::string(column::objectivePrefix) + objective.metric : column::objective;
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
                         fmt::format("{0} counts only on success, so say what a failed run counts as, as in "
                                     "failure = 2000, or among several objectives failure.{0} = 2000",
                                     objective.metric));
    }
}

} // namespace tiltlab
