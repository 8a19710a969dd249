// What the benchmarks share.
#pragma once

#include "core/analysis/statistics.h"

#include <fmt/format.h>

#include <chrono>
#include <functional>

namespace tiltlab::test {

inline double secondsFor(const std::function<void()>& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

inline double medianOf(std::vector<double> values) {
    return quantile(values, 0.5);
}

/// A line with a measure, its limit, and their ratio.
inline void report(const std::string& what, double measured, double limit, const std::string& unit) {
    fmt::print("{:46}{:9.4g} {:3} {:5.2f} of the {} {} allowed\n", what, measured, unit, measured / limit,
               limit, unit);
    std::fflush(stdout);
}

} // namespace tiltlab::test
