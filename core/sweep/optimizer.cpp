#include "core/sweep/optimizer.h"

#include <pagmo/algorithms/cmaes.hpp>
#include <pagmo/algorithms/nsga2.hpp>
#include <pagmo/population.hpp>
#include <pagmo/problem.hpp>

#include <cmath>

namespace tiltlab {

/// The points whose costs pagmo has asked for in one generation, and the answers, if they are known.
struct CostLedger {
    Optimizer::Points asked;
    std::span<const Costs> costs;
};

namespace {

using Method = SearchSpec::Method;
using Strategy = std::variant<pagmo::cmaes, pagmo::nsga2>;

struct Problem {
    CostLedger* ledger = nullptr;
    std::size_t dimensions = 1;
    std::size_t objectives = 1;

    pagmo::vector_double fitness(const pagmo::vector_double& point) const {
        ledger->asked.push_back(point);
        return ledger->costs.empty() ? Costs(objectives) : ledger->costs[ledger->asked.size() - 1];
    }

    // NOLINTBEGIN(readability-identifier-naming): pagmo looks for these names
    std::pair<pagmo::vector_double, pagmo::vector_double> get_bounds() const {
        return {pagmo::vector_double(dimensions, 0), pagmo::vector_double(dimensions, 1)};
    }
    std::size_t get_nobj() const { return objectives; }
    // NOLINTEND(readability-identifier-naming)
};

/// Each goes through one generation at a call.
Strategy strategyOf(Method method, std::size_t dimensions, unsigned seed) {
    if (method == Method::Nsga2) { // with the settings of Deb and others, 2002
        constexpr double crossover = 0.9;
        constexpr double distributionIndex = 20;
        const double mutation = 1 / static_cast<double>(dimensions);
        return pagmo::nsga2(1, crossover, distributionIndex, mutation, distributionIndex, seed);
    }
    constexpr double automatic = -1;
    constexpr double firstStep = 0.3;
    constexpr double never = 0; // with any tolerance, pagmo gives up on a population that is all alike
    return pagmo::cmaes(1, automatic, automatic, automatic, automatic, firstStep, never, never, true, true,
                        seed);
}

std::int64_t generationSize(const SearchSpec& search, std::size_t dimensions) {
    if (search.hasFront()) {
        return search.population.value_or(20);
    }
    if (search.method == Method::Cmaes) {
        const auto hansens = static_cast<std::int64_t>(4 + 3 * std::log(dimensions));
        return search.population.value_or(std::max<std::int64_t>(hansens, 5));
    }
    return 256; // these points depend on no cost, so any number would do
}

} // namespace

/// pagmo asks for one cost at a time, but no point of a generation depends on the others' costs. So a copy
/// goes through the generation first, only to show its points.
struct Optimizer::Evolution {
    pagmo::population next(const Strategy& by, std::span<const Costs> costs) {
        ledger = {{}, costs};

        return population ? std::visit([this](const auto& way) { return way.evolve(*population); }, by)
                          : pagmo::population(pagmo::problem(Problem{&ledger, dimensions, objectives}), size,
                                              seed + 1);
    }

    std::size_t dimensions;
    std::size_t objectives;
    std::int64_t size;
    unsigned seed;
    Strategy strategy;
    CostLedger ledger;
    std::optional<pagmo::population> population;
};

Optimizer::Optimizer(const SearchSpec& search, const SearchSpace& space, std::uint64_t seed)
    : search_(search), space_(space), seed_(seed) {
    restart();
}

Optimizer::~Optimizer() = default;

void Optimizer::restart() {
    if (search_.method == Method::Cmaes || search_.method == Method::Nsga2) {
        constexpr unsigned apart = 0x9e3779b9; // so that no restart has the numbers of a neighbouring seed
        const unsigned seed = static_cast<unsigned>(seed_ ^ (seed_ >> 32U)) + apart * restarts_++;
        const std::size_t dimensions = space_.dimensions();
        evolution_ = std::make_unique<Evolution>(Evolution{dimensions, search_.objectives.size(),
                                                           generationSize(search_, dimensions), seed,
                                                           strategyOf(search_.method, dimensions, seed)});
    }
}

Optimizer::Points Optimizer::ask() {
    if (evolution_) {
        evolution_->next(Strategy(evolution_->strategy), {});
        return evolution_->ledger.asked;
    }
    Points points(generationSize(search_, space_.dimensions()));
    std::ranges::generate(points, [this] { return space_.draw(search_.method, seed_, drawn_++); });
    return points;
}

void Optimizer::tell(std::span<const Costs> costs) {
    if (evolution_) {
        evolution_->population = evolution_->next(evolution_->strategy, costs);
    }
}

} // namespace tiltlab
