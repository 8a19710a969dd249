// The points of a simplex by number, without a list of them. Weights ascend, the first slowest.
#pragma once

#include "core/experiment/experiment.h"

#include <cstdint>
#include <vector>

namespace tiltlab {

class SimplexGrid {
public:
    /// Throws when the step does not divide 1, or when there are no points or more than maxRuns.
    SimplexGrid(const Simplex& simplex, const SourceLocation& place);

    std::int64_t size() const { return ways(0, steps_); }
    /// The weights, in the order of Simplex::of.
    std::vector<double> at(std::int64_t index) const;

private:
    /// In how many ways the weights from `first` on can share exactly `steps` steps.
    std::int64_t ways(std::size_t first, std::int64_t steps) const;
    /// The same for `steps` or fewer.
    std::int64_t waysUpTo(std::size_t first, std::int64_t steps) const;

    std::int64_t steps_ = 0; ///< in 1
    std::vector<std::int64_t> least_;
    std::vector<std::int64_t> most_;
    std::vector<std::vector<std::int64_t>> waysUpTo_;
};

} // namespace tiltlab
