#include "core/world/learner.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace tiltlab {

void LearnerOptions::check(const LearnerSpec& spec, const SourceLocation& place) const {
    const auto require = [&](std::string_view what, const std::string& name, const Names& known) {
        if (!contains(known, name)) {
            throw InputError(place, unknownName(what, name, known));
        }
    };
    if (spec.observations.empty()) {
        throw InputError(place, "name at least one observation, of " + listed(observations));
    }
    for (const std::string& name : spec.observations) {
        require("observation", name, observations);
        if (std::ranges::count(spec.observations, name) > 1) {
            throw InputError(place, fmt::format("the observation '{}' is named twice", name));
        }
    }
    require("action", spec.action, actions);
    for (const auto& [name, weight] : spec.rewards) {
        require("reward", name, rewards);
        if (!std::isfinite(weight)) {
            throw InputError(place, fmt::format("the weight of '{}' must be a number, not {}", name, weight));
        }
    }
    Parameter{
        .name = "action_repeat", .type = ValueType::Integer, .min = 1, .max = static_cast<double>(mostRepeat)}
        .check(static_cast<double>(spec.actionRepeat), place);
    for (const auto& [name, value] : spec.settings) {
        parameterNamed(parameters, name, place).check(value, place);
    }
}

} // namespace tiltlab
