#include "core/sweep/shard_runs.h"

#include <cmath>
#include <numbers>
#include <numeric>

namespace tiltlab {

CoarseFirstOrder::CoarseFirstOrder(std::int64_t count)
    : count_(count), stride_(std::llround(static_cast<double>(count) / std::numbers::phi)) {
    // Steps of the golden ratio fill an interval most evenly; one with no common factor visits every run.
    while (std::gcd(stride_, count_) != 1) {
        ++stride_;
    }
}

std::vector<std::int64_t> gridRunsOf(const Plan& plan, Shard shard) {
    const CoarseFirstOrder order(plan.runCount());
    std::vector<std::int64_t> runs;
    for (std::int64_t index = shard.begin(plan.runCount()); index < shard.end(plan.runCount()); ++index) {
        if (!plan.isSearched(order[index])) {
            runs.push_back(order[index]);
        }
    }
    return runs;
}

} // namespace tiltlab
