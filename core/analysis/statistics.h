// Means, medians and their confidence intervals.
#pragma once

#include "core/study/run_table.h"

#include <cstdint>
#include <span>
#include <vector>

namespace tiltlab {

enum class Statistic : std::uint8_t { Mean, Median };
enum class IntervalMethod : std::uint8_t { None, Wilson, Bootstrap, SeedBootstrap, SeedWilson };

inline constexpr int bootstrapResamples = 1000;

struct Interval {
    double low = missing;
    double high = missing;
};

struct Estimation {
    std::int64_t n = 0; ///< runs that have a value
    double value = missing;
    Interval interval;
    IntervalMethod method = IntervalMethod::None;
    std::int64_t seeds = 0; ///< that a SeedBootstrap resampled
};

// These give NaN for no values.
double mean(std::span<const double> values);
/// Interpolates linearly, as NumPy and R do by default. It reorders the values.
double quantile(std::span<double> values, double fraction);
double statisticOf(Statistic statistic, std::span<double> values);

Interval wilsonInterval(double successes, double trials, double level);

/// A percentile bootstrap that draws whole clusters. It is seeded, so the same data give the same interval.
Interval bootstrapInterval(const std::vector<std::vector<double>>& clusters, Statistic statistic,
                           double level);
/// The same, with each value on its own.
Interval bootstrapInterval(const std::vector<double>& values, Statistic statistic, double level);

/// A metric in some runs.
struct Sample {
    std::vector<double> values;
    std::vector<double> repeats; ///< of each value; runs of one repeat have met the same noise
    bool rate = false;
};

/// Leaves out the runs that have no value.
Sample sampleOf(const RunTable& table, const Rows& rows, const ColumnData& metric);

/// The values of each repeat.
std::map<double, std::vector<double>> byRepeat(const Sample& sample);

/// The statistic with the interval that suits the sample: none for one run, Wilson's for a rate, else a
/// bootstrap. Where it pools several settings over several repeats its runs are not independent, and whole
/// repeats are resampled. A `level` of 0 asks for no interval.
Estimation estimate(const Sample& sample, Statistic statistic, double level);

/// Empty for None.
std::string methodName(IntervalMethod method);

/// Empty for 0, and where a bootstrap of this many seeds can be trusted.
std::string fewSeedsWarning(std::int64_t seeds);

} // namespace tiltlab
