// Proposes the trials of a search. Only this file's source knows pagmo.
#pragma once

#include "core/experiment/search_space.h"

#include <functional>

namespace tiltlab {

/// Gives a trial's cost, of which less is better, or nothing to end the search.
using CostOf = std::function<std::optional<double>(std::span<const double> point)>;

/// Asks for the costs of points of the unit cube, one at a time. The same seed and costs give the same
/// points.
void optimize(const SearchSpec& search, const SearchSpace& space, std::uint64_t seed, const CostOf& costOf);

} // namespace tiltlab
