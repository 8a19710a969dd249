// What navigation has worked out about one stage. Runs on all threads share it, so each thing is made once.
#pragma once

#include "core/base/lru_cache.h"
#include "core/rolling/navigation/bounded_cache.h"

#include <string>
#include <tuple>
#include <vector>

namespace tiltlab::rolling {

class Heightfield;
class LinkValidator;
class NavData;
struct GlobalPlan;

struct NavCache {

    static constexpr std::size_t mostValidators = 32;
    static constexpr std::size_t mostPlans = 256;

    /// Each layer's heightfield, by the ball's radius.
    BoundedCache<double, std::vector<Heightfield>> heightfields;
    /// Navigation data, by the ball's radius, the least clearance and the tilt.
    BoundedCache<std::tuple<double, double, double>, NavData> navData;
    /// The links that have been tried, by every setting that decides a trial.
    LruCache<std::string, LinkValidator> linkValidators{mostValidators};
    /// Plans, by their start, their goals and every setting that decides a plan.
    LruCache<std::string, GlobalPlan> plans{mostPlans};
};

} // namespace tiltlab::rolling
