#include "core/analysis/signed_rank.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace tiltlab {
namespace {

/// Over all ways to give the ranks signs. They are doubled, so that shared ones are whole too.
double exactP(const std::vector<std::size_t>& ranks, std::size_t positiveSum) {
    const std::size_t total = std::reduce(ranks.begin(), ranks.end());
    std::vector<double> chances(total + 1);
    chances[0] = 1;
    for (const std::size_t rank : ranks) {
        for (std::size_t sum = total + 1; sum-- > 0;) {
            chances[sum] = (chances[sum] + (sum >= rank ? chances[sum - rank] : 0)) / 2;
        }
    }
    const auto tail = static_cast<std::ptrdiff_t>(std::min(positiveSum, total - positiveSum));
    return std::min(2 * std::accumulate(chances.begin(), chances.begin() + tail + 1, 0.0), 1.0);
}

} // namespace

double signedRankP(std::vector<double> differences) {
    constexpr std::size_t mostExact = 50;
    constexpr std::size_t mostExactWithTies = 13;
    const std::size_t given = differences.size();
    bool hasTies = std::erase(differences, 0.0) > 0;
    const auto size = [](double value) { return std::abs(value); };
    std::ranges::sort(differences, {}, size);

    std::vector<std::size_t> ranks;
    std::size_t positiveSum = 0;
    double squares = 0;
    for (const double difference : differences) {
        const auto equal = std::ranges::equal_range(differences, size(difference), {}, size);
        hasTies = hasTies || equal.size() > 1;
        ranks.push_back(2 * (equal.begin() - differences.begin()) + equal.size() + 1);
        positiveSum += difference > 0 ? ranks.back() : 0;
        squares += std::pow(ranks.back(), 2);
    }
    if (ranks.empty() || given <= (hasTies ? mostExactWithTies : mostExact)) {
        return exactP(ranks, positiveSum);
    }
    const auto count = static_cast<double>(ranks.size());
    const double z = (static_cast<double>(positiveSum) - count * (count + 1) / 2) / std::sqrt(squares / 4);
    return std::erfc(std::abs(z) / std::sqrt(2.0));
}

} // namespace tiltlab
