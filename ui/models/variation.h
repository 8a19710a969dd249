// How an agent's set-up treats one parameter, and the edits that turn one way into another.
#pragma once

#include "core/base/parameter.h"
#include "core/experiment/experiment.h"

#include <cstdint>
#include <vector>

namespace tiltlab::ui {

enum class Variation : std::uint8_t {
    Default,
    Fixed,
    List,
    Range,
    Simplex,
    ParameterBounds, ///< sampled or searched
    Mixture,         ///< the same, as one of some weights that sum to 1
    Among,           ///< the same, from a list
};

Variation variationOf(const AgentSetup& agent, const std::string& parameter);
bool allows(const Parameter& parameter, Variation variation);
/// Starts the new way from the values of the old.
void setVariation(AgentSetup& agent, const Parameter& parameter, Variation variation);

/// The parameter must be a list or a range.
Axis& axisOf(AgentSetup& agent, const std::string& parameter);

/// Values typed with commas, semicolons or spaces between.
std::vector<Value> parseList(const std::string& text, ValueType type);

/// Numbers as a list, or as a range such as "101 to 130" or "1 to 2 by 0.5".
Axis parseAxis(const std::string& parameter, const std::string& text);
std::string valuesText(const Axis& axis);

/// A label that no agent of the experiment has; empty if the kind's name is free.
std::string freeLabel(const Experiment& experiment, const std::string& kind);

/// Sets one of some weights, and shares the rest of `total` among the others in their present proportions.
void rebalance(std::vector<int>& weights, std::size_t moved, int value, int total);

} // namespace tiltlab::ui
