#include "core/analysis/statistics.h"

#include "core/analysis/group.h"
#include "core/analysis/running_mean.h"
#include "core/base/random.h"

#include <boost/math/distributions/binomial.hpp>
#include <boost/math/distributions/normal.hpp>
#include <boost/math/distributions/students_t.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <ranges>

namespace tiltlab {
namespace {

using Clusters = std::vector<std::vector<double>>;

double tQuantile(std::size_t units, double level) {
    return boost::math::quantile(boost::math::students_t(static_cast<double>(units - 1)), (1 + level) / 2);
}

/// The values of each repeat, in an order that depends on those values alone.
Clusters clustersOf(const Sample& sample) {
    std::map<double, std::vector<double>> byRepeat;
    for (std::size_t i = 0; i < sample.repeats.size(); ++i) {
        byRepeat[sample.repeats[i]].push_back(sample.values[i]);
    }
    Clusters clusters;
    for (auto& [repeat, cluster] : byRepeat) {
        std::ranges::sort(clusters.emplace_back(std::move(cluster)));
    }
    std::ranges::sort(clusters);
    return clusters;
}

/// The standard error of a mean of `count` values, from each independent unit's sum of residuals.
double standardError(const std::vector<double>& residuals, std::int64_t count) {
    const auto units = static_cast<double>(residuals.size());
    const double squares = std::inner_product(residuals.begin(), residuals.end(), residuals.begin(), 0.0);
    return std::sqrt(squares * units / (units - 1)) / static_cast<double>(count);
}

Interval tInterval(const Estimation& of, const std::vector<double>& residuals, double level) {
    const double half = tQuantile(residuals.size(), level) * standardError(residuals, of.n);
    return {of.value - half, of.value + half};
}

/// Korn and Graubard's: that of Clopper and Pearson, for as many independent runs as would be equally
/// precise.
Interval kornGraubardInterval(const Estimation& rate, const std::vector<double>& residuals, double level) {
    constexpr double roundingError = 1e-12;
    const double error = standardError(residuals, rate.n);
    if (error < roundingError) {
        return {rate.value, rate.value};
    }
    const double runs = rate.value * (1 - rate.value) *
                        std::pow(tQuantile(rate.n, level) / tQuantile(residuals.size(), level) / error, 2);
    const double wins = runs * rate.value;
    return {boost::math::ibeta_inv(wins, runs - wins + 1, (1 - level) / 2),
            boost::math::ibeta_inv(wins + 1, runs - wins, (1 + level) / 2)};
}

/// The narrowest pair of sorted values, equally far from the ends, that the sign test allows.
void addOrderStatistics(Estimation& median, const std::vector<double>& sorted, double level) {
    const boost::math::binomial below(static_cast<double>(sorted.size()), 0.5);
    const auto places = std::views::iota(std::size_t{0}, sorted.size());
    const std::size_t rank = *std::ranges::partition_point(
        places, [&](std::size_t place) { return cdf(below, static_cast<double>(place)) <= (1 - level) / 2; });
    const std::size_t first = std::max<std::size_t>(rank, 1) - 1;
    median.method = IntervalMethod::OrderStatistics;
    median.interval = {sorted[first], sorted[sorted.size() - 1 - first]};
    median.tooFew = rank == 0 ? median.n : 0;
}

/// A percentile bootstrap that draws whole clusters. It is seeded, so the same data give the same interval.
Interval bootstrapOfMedian(const Clusters& clusters, double level) {
    constexpr int resamples = 1000;
    RandomStream random(0, "bootstrap");
    std::vector<double> medians(resamples);
    std::vector<double> drawn;
    for (double& median : medians) {
        drawn.clear();
        for (std::size_t i = 0; i < clusters.size(); ++i) {
            const std::vector<double>& cluster = clusters[random.below(clusters.size())];
            drawn.insert(drawn.end(), cluster.begin(), cluster.end());
        }
        median = quantile(drawn, 0.5);
    }
    return {quantile(medians, (1 - level) / 2), quantile(medians, (1 + level) / 2)};
}

void addIntervalOfSeeds(Estimation& result, const Clusters& clusters, Statistic statistic, bool rate,
                        double level) {
    constexpr std::int64_t enoughToResample = 20;
    const auto seeds = static_cast<double>(clusters.size());
    std::vector<double> residuals;
    residuals.reserve(clusters.size());
    for (const std::vector<double>& cluster : clusters) {
        residuals.push_back(
            std::accumulate(cluster.begin(), cluster.end(), 0.0,
                            [&](double sum, double value) { return sum + (value - result.value); }));
    }
    if (statistic == Statistic::Median) {
        result.method = IntervalMethod::SeedBootstrap;
        result.interval = bootstrapOfMedian(clusters, level);
        result.tooFew = std::ssize(clusters) < enoughToResample ? std::ssize(clusters) : 0;
    } else if (!rate) {
        result.method = IntervalMethod::SeedT;
        result.interval = tInterval(result, residuals, level);
    } else if (result.value == 0 || result.value == 1) { // they show no spread
        result.method = IntervalMethod::SeedWilson;
        result.interval = wilsonInterval(result.value * seeds, seeds, level);
    } else {
        result.method = IntervalMethod::SeedKornGraubard;
        result.interval = kornGraubardInterval(result, residuals, level);
    }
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

Sample sampleOf(const RunTable& table, const Rows& rows, const ColumnData& metric) {
    const ColumnData& repeat = table[column::repeat];
    Sample sample{.rate = metric.rate};
    const bool seeded = haveSeeds(table, rows);
    for (const Row row : rows) {
        if (std::isnan(metric[row])) {
            continue;
        }
        sample.values.push_back(metric[row]);
        if (seeded) {
            sample.repeats.push_back(std::isnan(repeat[row]) ? 1 : repeat[row]);
        }
    }
    return sample;
}

std::string methodName(IntervalMethod method) {
    constexpr std::array names{"",
                               "Wilson",
                               "Student's t",
                               "order statistics",
                               "Student's t over seeds",
                               "Korn-Graubard over seeds",
                               "Wilson over seeds where all runs agree",
                               "percentile bootstrap of whole seeds"};
    return names.at(static_cast<std::size_t>(method));
}

std::string fewSeedsWarning(std::int64_t tooFew) {
    return tooFew == 0
               ? ""
               : "with a sample of only " + std::to_string(tooFew) + ", the intervals are likely too narrow";
}

Estimation estimate(const Sample& sample, Statistic statistic, double level) {
    std::vector<double> values = sample.values;
    if (level == 0 || values.size() < 2) {
        return {.n = std::ssize(values), .value = statisticOf(statistic, values)};
    }
    std::ranges::sort(values);
    std::vector<double> reordered = values;
    Estimation result{.n = std::ssize(values), .value = statisticOf(statistic, reordered)};

    if (const Clusters clusters = clustersOf(sample);
        clusters.size() > 1 && clusters.size() < values.size()) {
        addIntervalOfSeeds(result, clusters, statistic, sample.rate, level);
    } else if (statistic == Statistic::Median) {
        addOrderStatistics(result, values, level);
    } else if (sample.rate) {
        result.method = IntervalMethod::Wilson;
        result.interval =
            wilsonInterval(std::reduce(values.begin(), values.end()), static_cast<double>(result.n), level);
    } else {
        std::ranges::for_each(values, [&](double& value) { value -= result.value; });
        result.method = IntervalMethod::StudentT;
        result.interval = tInterval(result, values, level);
    }
    return result;
}

} // namespace tiltlab
