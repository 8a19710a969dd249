#include "core/experiment/search_space.h"

#include "core/base/random.h"

#include <boost/random/sobol.hpp>

#include <algorithm>
#include <cmath>

namespace tiltlab {
namespace {

constexpr double notches = 1e6;

} // namespace

SearchSpace::SearchSpace(const SearchSpec& searchSpec, const Parameters& parameters)
    : lists_(searchSpec.among), weights_(searchSpec.simplex) {
    for (const auto& [name, bounds] : searchSpec.between) {
        sides_.push_back({name, bounds, findNamed(parameters, name)->type == ValueType::Integer});
    }
}

double SearchSpace::size() const {
    constexpr double countless = INFINITY;
    double count = weights_.empty() ? 1 : countless;
    for (const auto& [name, bounds, whole] : sides_) {
        count *= whole ? bounds.to - bounds.from + 1 : countless;
    }
    for (const auto& [name, values] : lists_) {
        count *= static_cast<double>(values.size());
    }
    return count;
}

void SearchSpace::apply(std::span<const double> point, Settings& settings) const {
    auto next = point.begin();
    for (const auto& [name, bounds, whole] : sides_) {
        const double width = bounds.to - bounds.from;
        const double reach = whole ? width + 1 : width;
        const double drawn = bounds.isLogarithmic ? bounds.from * std::pow(1 + reach / bounds.from, *next++)
                                                  : bounds.from + *next++ * reach;
        const double unit =
            std::pow(10, std::floor(std::log10(bounds.isLogarithmic ? std::min(drawn, width) : width))) /
            notches;
        settings[name] = std::clamp(whole ? std::floor(drawn) : tidied(std::round(drawn / unit) * unit),
                                    bounds.from, bounds.to);
    }
    for (const auto& [name, values] : lists_) {
        settings[name] = values[std::min(
            static_cast<std::size_t>(*next++ * static_cast<double>(values.size())), values.size() - 1)];
    }
    // The gaps between sorted uniform numbers are uniform on a simplex.
    std::vector<double> cuts{0, notches};
    for (const double fraction : std::span(next, point.end())) {
        cuts.push_back(std::round(fraction * notches));
    }
    std::ranges::sort(cuts);
    for (std::size_t i = 0; i < weights_.size(); ++i) {
        settings[weights_[i]] = (cuts[i + 1] - cuts[i]) / notches;
    }
}

std::vector<double> SearchSpace::draw(SearchSpec::Method method, std::uint64_t seed,
                                      std::int64_t index) const {
    std::vector<std::uint64_t> bits(dimensions());
    if (method == SearchSpec::Method::Sobol && index > 0) { // Boost leaves out the first point, the origin
        boost::random::sobol sequence(dimensions());
        sequence.seed(index - 1);
        std::ranges::generate(bits, std::ref(sequence));
    }
    // Flipping the same random bits of every point keeps a Sobol sequence even.
    RandomStream random(seed,
                        method == SearchSpec::Method::Sobol ? "sobol" : "sample " + std::to_string(index));
    std::vector<double> point;
    point.reserve(bits.size());
    for (const std::uint64_t own : bits) {
        point.push_back(std::ldexp(static_cast<double>((own ^ random()) >> 11U), -53));
    }
    return point;
}

} // namespace tiltlab
