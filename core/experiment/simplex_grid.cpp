#include "core/experiment/simplex_grid.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace tiltlab {
namespace {

constexpr double finestStep = 0.00001;

std::int64_t stepsInOne(double step, const SourceLocation& place) {
    const bool usable = step >= finestStep && step <= 1;
    if (!usable) {
        throw InputError(
            place, fmt::format("the simplex's step must be from {:.5f} to 1, not {}", finestStep, step));
    }
    const double steps = std::round(1 / step);
    if (std::abs(steps * step - 1) > 1e-12) {
        throw InputError(place, fmt::format("the simplex's step must divide 1, as 0.1, 0.05 and 0.01 do, "
                                            "but {} does not",
                                            step));
    }
    return static_cast<std::int64_t>(steps);
}

} // namespace

SimplexGrid::SimplexGrid(const Simplex& simplex, const SourceLocation& place)
    : steps_(stepsInOne(simplex.step, place)) {
    const auto inSteps = [&](const std::map<std::string, double>& bounds, const std::string& name,
                             double absent) {
        return (bounds.contains(name) ? bounds.at(name) : absent) * static_cast<double>(steps_);
    };
    constexpr double slack = 1e-9; // 0.07 * 100 is a little over 7
    for (const std::string& name : simplex.of) {
        least_.push_back(static_cast<std::int64_t>(std::ceil(inSteps(simplex.min, name, 0) - slack)));
        most_.push_back(static_cast<std::int64_t>(std::floor(inSteps(simplex.max, name, 1) + slack)));
    }

    // Counts stop just past the limit. Any count that a point depends on is at most the total, so it is
    // exact.
    const std::size_t weights = simplex.of.size();
    waysUpTo_.assign(weights + 1, std::vector<std::int64_t>(steps_ + 1, 1));
    for (std::size_t first = weights; first-- > 0;) {
        std::vector<std::int64_t>& row = waysUpTo_[first];
        for (std::int64_t steps = 0; steps <= steps_; ++steps) {
            const std::int64_t count =
                waysUpTo(first + 1, steps - least_[first]) - waysUpTo(first + 1, steps - most_[first] - 1);
            row[steps] = std::clamp<std::int64_t>(count, 0, maxRuns + 1);
        }
        std::partial_sum(row.begin(), row.end(), row.begin());
    }

    if (size() == 0) {
        throw InputError(place, "no weights within the simplex's min and max sum to 1");
    }
    if (size() > maxRuns) {
        throw InputError(place,
                         fmt::format("the simplex has more points than the limit of {}; use a larger step",
                                     counted(maxRuns, "run")));
    }
}

std::int64_t SimplexGrid::waysUpTo(std::size_t first, std::int64_t steps) const {
    return steps < 0 ? 0 : waysUpTo_[first][steps];
}

std::int64_t SimplexGrid::ways(std::size_t first, std::int64_t steps) const {
    return waysUpTo(first, steps) - waysUpTo(first, steps - 1);
}

std::vector<double> SimplexGrid::at(std::int64_t index) const {
    std::vector<double> weights;
    std::int64_t left = steps_;
    for (std::size_t i = 0; i < least_.size(); ++i) {
        // Each further step of this weight leaves one fewer to the rest, so the running totals are searched
        // from the far end.
        const std::vector<std::int64_t>& totals = waysUpTo_[i + 1];
        const std::int64_t wanted = totals[left - least_[i]] - index;
        const std::int64_t rest = std::ranges::lower_bound(totals, wanted) - totals.begin();
        index = totals[rest] - wanted;
        weights.push_back(static_cast<double>(left - rest) / static_cast<double>(steps_));
        left = rest;
    }
    return weights;
}

} // namespace tiltlab
