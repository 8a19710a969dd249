#include "core/sweep/optimizer.h"

#include <pagmo/algorithms/cmaes.hpp>
#include <pagmo/population.hpp>
#include <pagmo/problem.hpp>

#include <cmath>

namespace tiltlab {

/// The points whose costs pagmo has asked for in one generation, and the answers, if they are known.
struct CostLedger {
    Optimizer::Points asked;
    std::span<const double> costs;
};

namespace {

struct Problem {
    CostLedger* ledger = nullptr;
    std::size_t dimensions = 1;

    pagmo::vector_double fitness(const pagmo::vector_double& point) const {
        ledger->asked.push_back(point);
        return {ledger->costs.empty() ? 0 : ledger->costs[ledger->asked.size() - 1]};
    }

    // NOLINTNEXTLINE(readability-identifier-naming): pagmo looks for this name
    std::pair<pagmo::vector_double, pagmo::vector_double> get_bounds() const {
        return {pagmo::vector_double(dimensions, 0), pagmo::vector_double(dimensions, 1)};
    }
};

} // namespace

/// pagmo asks for one cost at a time, but no point of a generation depends on the others' costs. So a copy
/// goes through the generation first, only to show its points.
struct Optimizer::Evolution {
    static constexpr double automatic = -1;
    static constexpr double firstStep = 0.3;
    static constexpr double never = 0; // with any tolerance, pagmo gives up on a population that is all alike

    Evolution(std::size_t ownDimensions, std::size_t ownSize, unsigned ownSeed)
        : dimensions(ownDimensions),
          size(ownSize),
          seed(ownSeed),
          strategy(1, automatic, automatic, automatic, automatic, firstStep, never, never, true, true, seed) {
    }

    pagmo::population next(const pagmo::cmaes& by, std::span<const double> costs) {
        ledger = {{}, costs};
        return population ? by.evolve(*population)
                          : pagmo::population(pagmo::problem(Problem{&ledger, dimensions}), size, seed + 1);
    }

    std::size_t dimensions;
    std::size_t size;
    unsigned seed;
    CostLedger ledger;
    pagmo::cmaes strategy;
    std::optional<pagmo::population> population;
};

Optimizer::Optimizer(const SearchSpec& search, const SearchSpace& space, std::uint64_t seed)
    : search_(search), space_(space), seed_(seed) {
    restart();
}

Optimizer::~Optimizer() = default;

void Optimizer::restart() {
    if (search_.method == SearchSpec::Method::Cmaes) {
        constexpr unsigned apart = 0x9e3779b9; // so that no restart has the numbers of a neighbouring seed
        const auto usualSize = static_cast<std::int64_t>(4 + 3 * std::log(space_.dimensions())); // Hansen's
        evolution_ = std::make_unique<Evolution>(
            space_.dimensions(), search_.population.value_or(std::max<std::int64_t>(usualSize, 5)),
            static_cast<unsigned>(seed_ ^ (seed_ >> 32U)) + apart * restarts_++);
    }
}

Optimizer::Points Optimizer::ask() {
    if (evolution_) {
        evolution_->next(pagmo::cmaes(evolution_->strategy), {});
        return evolution_->ledger.asked;
    }
    constexpr std::size_t together = 256; // these points depend on no cost, so any number would do
    Points points;
    while (points.size() < together) {
        points.push_back(space_.draw(search_.method, seed_, drawn_++));
    }
    return points;
}

void Optimizer::tell(std::span<const double> costs) {
    if (evolution_) {
        evolution_->population = evolution_->next(evolution_->strategy, costs);
    }
}

} // namespace tiltlab
