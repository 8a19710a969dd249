// A ball's controls as a run's declared actions, for outside control and for files of controls.
#pragma once

#include "core/rolling/simulation/ball.h"
#include "core/rolling/stage/stage_layout.h"
#include "core/world/run.h"

namespace tiltlab::rolling {

namespace action {
extern const Parameter stickX;
extern const Parameter stickY;
extern const Parameter lift;
/// Only Neverball's rules have this one.
extern const Parameter camera;
/// Only a stage with obstacles has this one, and gives it its choices.
extern const Parameter interaction;
} // namespace action

class ActionSpace {
public:
    ActionSpace(const StageLayout& layout, const Settings& settings);

    Parameters declarations() const;
    /// Nothing for the first choice, which is "none".
    const std::optional<Interaction>& interaction(std::size_t choice) const { return interactions_[choice]; }
    /// The index of the interaction with this name, such as "open 2" for the second obstacle.
    std::optional<std::size_t> choiceNamed(const std::string& name) const;

    /// `values` are whole and checked.
    Control controlOf(std::span<const double> values) const;
    ActionValues valuesOf(const Control& control) const;

private:
    bool hasCamera_;
    Names names_{"none"};
    std::vector<std::optional<Interaction>> interactions_{std::nullopt};
};

} // namespace tiltlab::rolling
