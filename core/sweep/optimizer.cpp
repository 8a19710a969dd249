#include "core/sweep/optimizer.h"

#include <pagmo/algorithms/cmaes.hpp>
#include <pagmo/population.hpp>
#include <pagmo/problem.hpp>

#include <cmath>

namespace tiltlab {
namespace {

/// pagmo has no other way to stop within a generation.
struct Ended : std::exception {};

struct Problem {
    const CostOf* costOf = nullptr;
    std::size_t dimensions = 1;

    pagmo::vector_double fitness(const pagmo::vector_double& point) const {
        const std::optional<double> cost = (*costOf)(point);
        if (!cost) {
            throw Ended();
        }
        return {*cost};
    }

    // NOLINTNEXTLINE(readability-identifier-naming): pagmo looks for this name
    std::pair<pagmo::vector_double, pagmo::vector_double> get_bounds() const {
        return {pagmo::vector_double(dimensions, 0), pagmo::vector_double(dimensions, 1)};
    }
};

} // namespace

void optimize(const SearchSpec& search, const SearchSpace& space, std::uint64_t seed, const CostOf& costOf) {
    if (search.method != SearchSpec::Method::Cmaes) {
        for (std::int64_t trial = 0; costOf(space.draw(search.method, seed, trial)); ++trial) {
        }
        return;
    }
    constexpr double automatic = -1;
    constexpr double firstStep = 0.3;
    constexpr double never = 0; // with any tolerance, pagmo gives up on a population that is all alike
    const auto usualSize = static_cast<std::int64_t>(4 + 3 * std::log(space.dimensions())); // Hansen's
    const auto own = static_cast<unsigned>(seed ^ (seed >> 32U));
    const pagmo::cmaes strategy(1, automatic, automatic, automatic, automatic, firstStep, never, never, true,
                                true, own);
    try {
        pagmo::population population(pagmo::problem(Problem{&costOf, space.dimensions()}),
                                     search.population.value_or(std::max<std::int64_t>(usualSize, 5)),
                                     own + 1);
        while (true) {
            population = strategy.evolve(population);
        }
    } catch (const Ended&) {
        return;
    }
}

} // namespace tiltlab
