#include "core/analysis/statistics.h"

#include "core/analysis/group.h"
#include "core/analysis/running_mean.h"
#include "core/base/random.h"

#include <boost/math/distributions/normal.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace tiltlab {
namespace {

/// `resample` draws one sample and returns its statistic.
template <class Resample>
Interval percentileInterval(double level, Resample resample) {
    RandomStream random(0, "bootstrap");
    std::vector<double> results(bootstrapResamples);
    std::ranges::generate(results, [&] { return resample(random); });
    return {quantile(results, (1 - level) / 2), quantile(results, (1 + level) / 2)};
}

} // namespace

double mean(std::span<const double> values) {
    RunningMean running;
    for (const double value : values) {
        running.add(value);
    }
    return running.mean();
}

double quantile(std::span<double> values, double fraction) {
    if (values.empty()) {
        return missing;
    }
    const double position = fraction * static_cast<double>(values.size() - 1);
    const auto below = values.begin() + static_cast<std::ptrdiff_t>(position);
    std::ranges::nth_element(values, below);
    const double above = below + 1 == values.end() ? *below : *std::min_element(below + 1, values.end());
    return std::lerp(*below, above, position - std::floor(position));
}

double statisticOf(Statistic statistic, std::span<double> values) {
    return statistic == Statistic::Mean ? mean(values) : quantile(values, 0.5);
}

Interval wilsonInterval(double successes, double trials, double level) {
    const double z = boost::math::quantile(boost::math::normal(), (1 + level) / 2);
    const double centre = (successes + z * z / 2) / (trials + z * z);
    const double half =
        z * std::sqrt(successes * (trials - successes) / trials + z * z / 4) / (trials + z * z);
    return {successes == 0 ? 0 : centre - half, successes == trials ? 1 : centre + half};
}

Interval bootstrapInterval(const std::vector<double>& values, Statistic statistic, double level) {
    if (const auto [least, most] = std::ranges::minmax(values); least == most) {
        return {least, most};
    }
    const auto count = static_cast<std::uint32_t>(values.size());
    std::vector<double> sample(count);
    return percentileInterval(level, [&](RandomStream& random) {
        std::ranges::generate(sample, [&] { return values[random.below(count)]; });
        return statisticOf(statistic, sample);
    });
}

Interval bootstrapInterval(const std::vector<std::vector<double>>& clusters, Statistic statistic,
                           double level) {
    const auto count = static_cast<std::uint32_t>(clusters.size());
    if (statistic == Statistic::Median) {
        std::vector<double> sample;
        return percentileInterval(level, [&](RandomStream& random) {
            sample.clear();
            for (std::uint32_t i = 0; i < count; ++i) {
                const std::vector<double>& drawn = clusters[random.below(count)];
                sample.insert(sample.end(), drawn.begin(), drawn.end());
            }
            return quantile(sample, 0.5);
        });
    }

    std::vector<double> sums(count);
    std::ranges::transform(clusters, sums.begin(), [](const auto& cluster) {
        return std::accumulate(cluster.begin(), cluster.end(), 0.0);
    });
    return percentileInterval(level, [&](RandomStream& random) {
        double sum = 0;
        std::size_t size = 0;
        for (std::uint32_t i = 0; i < count; ++i) {
            const std::uint32_t drawn = random.below(count);
            sum += sums[drawn];
            size += clusters[drawn].size();
        }
        return sum / static_cast<double>(size);
    });
}

Sample sampleOf(const RunTable& table, const Rows& rows, const ColumnData& metric) {
    const ColumnData& repeat = table[column::repeat];
    Sample sample{.rate = metric.rate};
    for (const Row row : rows) {
        if (!std::isnan(metric[row])) {
            sample.values.push_back(metric[row]);
            sample.repeats.push_back(std::isnan(repeat[row]) ? 1 : repeat[row]);
        }
    }
    return sample;
}

std::map<double, std::vector<double>> byRepeat(const Sample& sample) {
    std::map<double, std::vector<double>> clusters;
    for (std::size_t i = 0; i < sample.repeats.size(); ++i) {
        clusters[sample.repeats[i]].push_back(sample.values[i]);
    }
    return clusters;
}

std::string methodName(IntervalMethod method) {
    constexpr std::array names{"", "Wilson", "percentile bootstrap", "percentile bootstrap of whole seeds",
                               "Wilson over seeds where all runs agree"};
    return names.at(static_cast<std::size_t>(method));
}

std::string fewSeedsWarning(std::int64_t seeds) {
    constexpr std::int64_t enough = 20;
    return seeds == 0 || seeds >= enough
               ? ""
               : "with only " + counted(seeds, "seed") + " to resample, the intervals are likely too narrow";
}

Estimation estimate(const Sample& sample, Statistic statistic, double level) {
    const std::vector<double>& values = sample.values;
    std::vector<double> reordered = values;
    Estimation result{.n = std::ssize(values), .value = statisticOf(statistic, reordered)};
    if (level == 0 || result.n < 2) {
        return result;
    }

    std::vector<std::vector<double>> clusters;
    for (auto& [repeat, cluster] : byRepeat(sample)) {
        clusters.push_back(std::move(cluster));
    }
    const bool isRate = sample.rate && statistic == Statistic::Mean;

    if (clusters.size() > 1 && clusters.size() < values.size()) {
        const auto seeds = static_cast<double>(clusters.size());
        const bool unanimous = isRate && (result.value == 0 || result.value == 1); // a bootstrap has no width
        result.method = unanimous ? IntervalMethod::SeedWilson : IntervalMethod::SeedBootstrap;
        result.seeds = unanimous ? 0 : std::ssize(clusters);
        result.interval = unanimous ? wilsonInterval(result.value * seeds, seeds, level)
                                    : bootstrapInterval(clusters, statistic, level);
    } else if (isRate) {
        result.method = IntervalMethod::Wilson;
        result.interval =
            wilsonInterval(std::reduce(values.begin(), values.end()), static_cast<double>(result.n), level);
    } else {
        result.method = IntervalMethod::Bootstrap;
        result.interval = bootstrapInterval(values, statistic, level);
    }
    return result;
}

} // namespace tiltlab
