// Proposes the trials of a search, a generation at a time. Only this file's source knows pagmo.
#pragma once

#include "core/base/pareto.h"
#include "core/experiment/search_space.h"

#include <memory>

namespace tiltlab {

/// The same seed and costs give the same points.
class Optimizer {
public:
    /// Of the unit cube.
    using Points = std::vector<std::vector<double>>;

    /// Both must outlive this.
    Optimizer(const SearchSpec& search, const SearchSpace& space, std::uint64_t seed);
    ~Optimizer();

    /// The next generation. It must be told their costs, or be restarted, before it is asked again.
    Points ask();
    void tell(std::span<const Costs> costs);
    /// Forgets all that it has learned, and goes on with other random numbers.
    void restart();

private:
    struct Evolution;

    const SearchSpec& search_;
    const SearchSpace& space_;
    std::uint64_t seed_;
    std::int64_t drawn_ = 0;
    unsigned restarts_ = 0;
    std::unique_ptr<Evolution> evolution_; ///< only of CMA-ES and NSGA-II
};

} // namespace tiltlab
