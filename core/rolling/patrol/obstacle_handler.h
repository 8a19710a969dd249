// The guard's use of the Smart Map: what each obstacle would cost it, and which action to take on one in its
// way.
#pragma once

#include "core/paths/sampler.h"
#include "core/rolling/agents/agent.h"
#include "core/rolling/patrol/obstacles.h"

namespace tiltlab::rolling {

/// What a box keeps a ball of this radius out of.
paths::Hindrance hindranceOf(const Obstacles::Thing& box, double radius);

class ObstacleHandler {
public:
    static Parameters parameters();
    explicit ObstacleHandler(const Settings& settings);

    /// Each obstacle's toll is the way that the guard could roll in the time that it takes, and for the
    /// damage.
    std::vector<paths::Hindrance> tolls(const Observation& seen) const;

    /// The control, while an obstacle calls for one. `path` is what lies ahead.
    std::optional<Control> handle(const Observation& seen, std::span<const paths::Site> path);

private:
    using Thing = Obstacles::Thing;

    paths::Hindrance tollOf(const Thing& thing) const;
    std::optional<Control> fight(const Observation& seen, std::size_t index) const;
    Control clear(const Observation& seen, std::size_t index);
    std::optional<Control> closeBehind(const Observation& seen);
    Vec2 stickTo(const Observation& seen, const Vec3& place) const;

    Abilities can_;
    double timeWeight_;
    double damageWeight_;
    bool closesDoors_;
    bool defends_;
    std::optional<std::pair<std::size_t, Vec3>> opened_; ///< a door, and the side from which it was
};

} // namespace tiltlab::rolling
