#include "core/analysis/difference.h"

#include <boost/math/distributions/binomial.hpp>
#include <boost/math/distributions/hypergeometric.hpp>
#include <boost/math/distributions/students_t.hpp>
#include <boost/math/special_functions/gamma.hpp>

#include <algorithm>
#include <numeric>

namespace tiltlab {
namespace {

struct Moments {
    explicit Moments(const std::vector<double>& values)
        : n(static_cast<double>(values.size())), centre(mean(values)) {
        for (const double value : values) {
            variance += (value - centre) * (value - centre) / (n - 1);
        }
    }

    double n;
    double centre;
    double variance = 0;
};

/// The variance that rounding alone could give to values that are computed from these.
double roundingVariance(const std::vector<double>& a, const std::vector<double>& b) {
    constexpr double relativeError = 1e-13;
    const auto size = [](double value) { return std::abs(value); };
    const double largest = std::max(size(std::ranges::max(a, {}, size)), size(std::ranges::max(b, {}, size)));
    return std::pow(relativeError * largest, 2);
}

bool isBinary(const std::vector<double>& values) {
    return std::ranges::all_of(values, [](double value) { return value == 0 || value == 1; });
}

void addTTest(Difference& result, const std::string& name, double error, double freedom, double level) {
    const boost::math::students_t distribution(freedom);
    const double half = error * boost::math::quantile(distribution, (1 + level) / 2);
    result.interval = {result.value - half, result.value + half};
    result.test = name;
    result.p = 2 * cdf(distribution, -std::abs(result.value) / error);
}

Difference pairedT(const std::vector<double>& a, const std::vector<double>& b, double level) {
    std::vector<double> differences(a.size());
    std::ranges::transform(a, b, differences.begin(), std::minus());
    const Moments moments(differences);
    Difference result{.value = moments.centre};
    if (moments.variance > roundingVariance(a, b)) {
        result.effect = result.value / std::sqrt(moments.variance);
        result.effectName = "Cohen's dz";
        addTTest(result, "paired t", std::sqrt(moments.variance / moments.n), moments.n - 1, level);
    }
    return result;
}

Difference welchT(const std::vector<double>& first, const std::vector<double>& second, double level) {
    const Moments a(first);
    const Moments b(second);
    Difference result{.value = a.centre - b.centre};
    const double ofA = a.variance / a.n;
    const double ofB = b.variance / b.n;
    if (a.variance + b.variance > roundingVariance(first, second)) {
        const double freedom = a.n + b.n - 2;
        const double pooled = std::sqrt(((a.n - 1) * a.variance + (b.n - 1) * b.variance) / freedom);
        const double unbiasing =
            boost::math::tgamma_ratio(freedom / 2, (freedom - 1) / 2) / std::sqrt(freedom / 2);
        result.effect = result.value / pooled * unbiasing;
        result.effectName = "Hedges' g";
        addTTest(result, "Welch's t", std::sqrt(ofA + ofB),
                 (ofA + ofB) * (ofA + ofB) / (ofA * ofA / (a.n - 1) + ofB * ofB / (b.n - 1)), level);
    }
    return result;
}

/// The chance of a table that is no likelier than this one.
double fisherP(unsigned winsOfA, unsigned runsOfA, unsigned winsOfB, unsigned runsOfB) {
    const boost::math::hypergeometric distribution(winsOfA + winsOfB, runsOfA, runsOfA + runsOfB);
    const double seen = pdf(distribution, winsOfA);
    double sum = 0;
    for (auto [wins, most] = support(distribution); wins <= most; ++wins) {
        const double chance = pdf(distribution, wins);
        sum += chance <= seen * (1 + 1e-7) ? chance : 0;
    }
    return std::min(sum, 1.0);
}

Difference ofRates(const std::vector<double>& a, const std::vector<double>& b, bool paired, double level) {
    const double winsOfA = std::reduce(a.begin(), a.end());
    const double winsOfB = std::reduce(b.begin(), b.end());
    const auto runsOfA = static_cast<double>(a.size());
    const auto runsOfB = static_cast<double>(b.size());
    const double rateOfA = winsOfA / runsOfA;
    const double rateOfB = winsOfB / runsOfB;
    Difference result{.value = rateOfA - rateOfB,
                      .effect = 2 * std::asin(std::sqrt(rateOfA)) - 2 * std::asin(std::sqrt(rateOfB)),
                      .effectName = "Cohen's h",
                      .test = paired ? "exact McNemar" : "Fisher's exact"};
    double correlation = 0;
    if (paired) {
        const double both = std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
        const double spread = std::sqrt(rateOfA * (1 - rateOfA) * rateOfB * (1 - rateOfB));
        const double covariance = both / runsOfA - rateOfA * rateOfB;
        // Newcombe's correction for continuity, without which runs that all agree would give no width.
        const double corrected = covariance > 0 ? std::max(covariance - 1 / (2 * runsOfA), 0.0) : covariance;
        correlation = spread > 0 ? corrected / spread : 0;
        const boost::math::binomial disagreements(winsOfA + winsOfB - 2 * both, 0.5);
        result.p = std::min(2 * cdf(disagreements, std::min(winsOfA, winsOfB) - both), 1.0);
    } else {
        result.p =
            fisherP(static_cast<unsigned>(winsOfA), a.size(), static_cast<unsigned>(winsOfB), b.size());
    }

    const Interval ofA = wilsonInterval(winsOfA, runsOfA, level);
    const Interval ofB = wilsonInterval(winsOfB, runsOfB, level);
    const auto reach = [&](double x, double y) {
        return std::sqrt(std::max(x * x - 2 * correlation * x * y + y * y, 0.0));
    };
    result.interval = {result.value - reach(rateOfA - ofA.low, ofB.high - rateOfB),
                       result.value + reach(ofA.high - rateOfA, rateOfB - ofB.low)};
    return result;
}

} // namespace

Difference differenceOf(const std::vector<double>& a, const std::vector<double>& b, bool paired,
                        double level) {
    if (isBinary(a) && isBinary(b)) {
        return ofRates(a, b, paired, level);
    }
    return paired ? pairedT(a, b, level) : welchT(a, b, level);
}

std::vector<double> holmCorrected(const std::vector<double>& p) {
    std::vector<std::size_t> order(p.size());
    std::iota(order.begin(), order.end(), 0);
    std::erase_if(order, [&](std::size_t test) { return std::isnan(p[test]); });
    std::ranges::sort(order, {}, [&](std::size_t test) { return p[test]; });
    std::vector<double> corrected = p;
    double floor = 0;
    for (auto left = static_cast<double>(order.size()); const std::size_t test : order) {
        floor = corrected[test] = std::clamp(p[test] * left--, floor, 1.0);
    }
    return corrected;
}

} // namespace tiltlab
