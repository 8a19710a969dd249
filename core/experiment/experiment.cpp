#include "core/experiment/experiment.h"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <ranges>

namespace tiltlab {

SourceLocation Origin::at(const std::string& field) const {
    for (std::string outer = field;; outer.erase(outer.rfind('.'))) {
        if (const auto known = places.find(outer); known != places.end()) {
            return {known->second.file, known->second.line, field};
        }
        if (outer.find('.') == std::string::npos) {
            return {file, 0, field};
        }
    }
}

Names SearchSpec::names() const {
    Names all = simplex;
    std::ranges::copy(std::views::keys(between), std::back_inserter(all));
    std::ranges::copy(std::views::keys(among), std::back_inserter(all));
    return all;
}

bool AgentSetup::mentions(const std::string& parameter) const {
    return set.contains(parameter) || findNamed(sweep, parameter) != nullptr ||
           (simplex && contains(simplex->of, parameter)) ||
           std::ranges::any_of(points, [&](const Settings& point) { return point.contains(parameter); }) ||
           std::ranges::any_of(
               episodes, [&](const ListedEpisode& episode) { return episode.set.contains(parameter); }) ||
           (searchSpec && contains(searchSpec->names(), parameter));
}

void Experiment::fix(const std::string& parameter, const Value& value, const SourceLocation& place) {
    const auto isItsAxis = [&](const Axis& axis) { return axis.name == parameter; };
    for (AgentSetup& agent : agents) {
        const auto names = [&](const Settings& point) { return point.contains(parameter); };
        if ((agent.simplex && contains(agent.simplex->of, parameter)) ||
            std::ranges::any_of(agent.points, names)) {
            throw InputError(place,
                             fmt::format("{} cannot be fixed, since it is part of the {} of agent '{}'",
                                         parameter, agent.simplex ? "simplex" : "points", agent.name()));
        }
        if (agent.searchSpec && contains(agent.searchSpec->names(), parameter)) {
            throw InputError(place,
                             fmt::format("{} cannot be fixed, since it is part of the {} of agent '{}'",
                                         parameter, agent.searchSpec->key(), agent.name()));
        }
        agent.set.erase(parameter);
        std::ranges::for_each(agent.episodes, [&](ListedEpisode& episode) { episode.set.erase(parameter); });
        std::erase_if(agent.sweep, isItsAxis);
        if (agent.searchSpec) {
            std::erase_if(agent.searchSpec->freshSweep, isItsAxis);
        }
    }
    std::erase_if(sweep, isItsAxis);
    set[parameter] = value;
    origin.places["set." + parameter] = place;
}

} // namespace tiltlab
