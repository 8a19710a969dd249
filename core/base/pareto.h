// Which of some points no other beats on every objective: the Pareto front.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace tiltlab {

/// One for each objective. Less is better, and none is NaN.
using Costs = std::vector<double>;

/// Whether each point is on the front. Equal points share their fate.
std::vector<bool> paretoFront(std::span<const Costs> points);

/// The indexes of `count` points, or of all if there are fewer: the front's best on each objective, then
/// those of the front that lie furthest from the chosen, and after the whole front the one behind it.
std::vector<std::size_t> spreadOverFront(std::span<const Costs> points, std::size_t count);

} // namespace tiltlab
