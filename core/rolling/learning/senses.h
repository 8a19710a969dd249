// What a learner can observe of a ball. All vectors are in the stage's axes.
#pragma once

#include "core/rolling/agents/agent.h"
#include "core/rolling/agents/heuristics.h"
#include "core/rolling/learning/route_tracker.h"
#include "core/world/learner.h"

namespace tiltlab::rolling {

class Senses {
public:
    static Names names();
    static Parameters parameters();
    /// Without the action's part.
    static Spaces spacesOf(const LearnerSpec& spec);

    /// `spec` has been checked. `assets` must outlive this.
    Senses(const LearnerSpec& spec, const StageAssets& assets, std::shared_ptr<const Settings> settings);

    /// Call before each action. Returns the metres gained along the route, if anything needs that.
    double follow(const Observation& obs) { return route_ ? route_->follow(obs) : 0; }
    void read(const Observation& obs, std::span<float> observation);

private:
    struct Sense;
    using Values = std::span<float>;

    static std::span<const Sense> all();
    static const Sense& named(const std::string& name);
    void probe(const Observation& obs, Values values);
    void castRays(const Observation& obs, Values values) const;
    void lookAlongRoute(const Observation& obs, Values values) const;
    void watchPlatform(const Observation& obs, Values values) const;

    std::vector<std::pair<const Sense*, std::size_t>> chosen_; ///< each with its size
    double stepSeconds_;
    std::vector<ProbeRing> rings_;
    std::vector<Vec3> rays_;
    std::vector<std::pair<std::size_t, Vec3>> platforms_; ///< each moving body, and its middle
    std::optional<RouteTracker> route_;
};

} // namespace tiltlab::rolling
