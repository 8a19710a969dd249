// Means, medians and their confidence intervals.
#pragma once

#include "core/study/run_table.h"

#include <cstdint>
#include <span>
#include <vector>

namespace tiltlab {

enum class Statistic : std::uint8_t { Mean, Median };
/// The last four are for several settings that share their seeds.
enum class IntervalMethod : std::uint8_t {
    None,
    Wilson,
    StudentT,
    OrderStatistics,
    SeedT,
    SeedKornGraubard,
    SeedWilson,
    SeedBootstrap
};

struct Interval {
    double low = missing;
    double high = missing;
};

struct Estimation {
    std::int64_t n = 0; ///< runs that have a value
    double value = missing;
    Interval interval;
    IntervalMethod method = IntervalMethod::None;
    /// The independent runs or seeds, if they are too few for the method to keep its level; otherwise 0.
    std::int64_t tooFew = 0;
};

// These give NaN for no values.
double mean(std::span<const double> values);
/// Interpolates linearly, as NumPy and R do by default. It reorders the values.
double quantile(std::span<double> values, double fraction);
double statisticOf(Statistic statistic, std::span<double> values);

Interval wilsonInterval(double successes, double trials, double level);

/// A metric in some runs.
struct Sample {
    std::vector<double> values;
    /// Of each value; runs of one repeat have met the same noise. Empty for runs that are not known to share
    /// any.
    std::vector<double> repeats;
    bool rate = false;
};

/// Leaves out the runs that have no value.
Sample sampleOf(const RunTable& table, const Rows& rows, const ColumnData& metric);

/// The statistic with the interval that suits the sample: none for one run, Wilson's for a rate, Student's t
/// for a mean, and order statistics for a median. Where it pools several settings over several repeats its
/// runs are not independent, and repeats are the units. The values' order does not matter. A `level` of 0
/// asks for no interval.
Estimation estimate(const Sample& sample, Statistic statistic, double level);

/// Empty for None.
std::string methodName(IntervalMethod method);

/// For an estimation's `tooFew`; empty for 0.
std::string fewSeedsWarning(std::int64_t tooFew);

} // namespace tiltlab
