#include "core/rolling/simulation/actions.h"

#include "core/base/sheet.h"
#include "core/rolling/stage/parameters.h"

#include <fmt/core.h>

#include <algorithm>

namespace tiltlab::rolling {

const Parameter action::stickX{.name = "stick_x",
                               .byDefault = 0.0,
                               .min = -1,
                               .max = 1,
                               .help = "Tilt toward +x; a stick that is longer than 1 counts as 1"};
const Parameter action::stickY{
    .name = "stick_y", .byDefault = 0.0, .min = -1, .max = 1, .help = "Tilt toward +y"};
const Parameter action::lift{.name = "lift",
                             .byDefault = 0.0,
                             .min = 0,
                             .max = 1,
                             .help = "A flyer's thrust; a jumper hops above one half"};
const Parameter action::camera{.name = "camera",
                               .byDefault = 0.0,
                               .min = -180,
                               .max = 180,
                               .unit = "°",
                               .help = "Turn of the stick's two axes, counter-clockwise"};
const Parameter action::interaction{
    .name = "interaction",
    .type = ValueType::Text,
    .byDefault = "none",
    .help = "One of the Smart Map's actions, and the number of the obstacle to take it on"};

ActionSpace::ActionSpace(const StageLayout& layout, const Settings& settings)
    : hasCamera_(parameter::isNeverball(settings)) {
    for (std::size_t obstacle = 0; obstacle < layout.obstacles.size(); ++obstacle) {
        Names own;
        for (const Action& known : layout.obstacles[obstacle].type.actions) {
            const std::string name = fmt::format("{} {}", plainWords(known.name), obstacle + 1);
            interactions_.emplace_back(Interaction{obstacle, own.size()});
            own.push_back(contains(own, name) ? fmt::format("{} ({})", name, own.size() + 1) : name);
        }
        std::ranges::move(own, std::back_inserter(names_));
    }
}

Parameters ActionSpace::declarations() const {
    Parameters all{action::stickX, action::stickY, action::lift};
    if (hasCamera_) {
        all.push_back(action::camera);
    }
    if (names_.size() > 1) {
        all.emplace_back(action::interaction).choices = names_;
    }
    return all;
}

std::optional<std::size_t> ActionSpace::choiceNamed(const std::string& name) const {
    const auto found = name.empty() ? names_.begin() : std::ranges::find(names_, name);
    return found == names_.end() ? std::nullopt : std::optional<std::size_t>(found - names_.begin());
}

Control ActionSpace::controlOf(std::span<const double> values) const {
    return {{values[0], values[1]},
            values[2],
            interactions_[names_.size() > 1 ? static_cast<std::size_t>(values.back()) : 0],
            hasCamera_ ? values[3] : 0};
}

ActionValues ActionSpace::valuesOf(const Control& control) const {
    ActionValues values{control.stick.x(), control.stick.y(), control.lift};
    if (hasCamera_) {
        values.push_back(control.camera);
    }
    if (names_.size() > 1) {
        values.push_back(static_cast<double>(std::ranges::find(interactions_, control.interaction) -
                                             interactions_.begin()));
    }
    return values;
}

} // namespace tiltlab::rolling
