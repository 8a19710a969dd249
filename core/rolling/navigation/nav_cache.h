// What navigation has worked out about one stage. Runs on all threads share it, so each thing is made once.
#pragma once

#include "core/base/lru_cache.h"

#include <string>
#include <tuple>
#include <vector>

namespace tiltlab::rolling {

class Heightfield;
class LinkValidator;
class NavData;
struct GlobalPlan;

struct NavCache {
    static constexpr std::size_t mostRadii = 4;
    static constexpr std::size_t mostNavData = 12;
    static constexpr std::size_t mostValidators = 32;
    static constexpr std::size_t mostPlans = 256;

    /// Each layer's heightfield, by the ball's radius.
    LruCache<double, std::vector<Heightfield>> heightfields{mostRadii};
    /// Navigation data, by the ball's radius, the least clearance and the tilt.
    LruCache<std::tuple<double, double, double>, NavData> navData{mostNavData};
    /// The links that have been tried, by every setting that decides a trial.
    LruCache<std::string, LinkValidator> linkValidators{mostValidators};
    /// Plans, by their start, their goals and every setting that decides a plan.
    LruCache<std::string, GlobalPlan> plans{mostPlans};
};

} // namespace tiltlab::rolling
