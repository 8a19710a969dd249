// How far a ball has got along the navigator's route, whoever steers it. It plans again only once a switch
// has been pressed, a coin that is needed has been taken, or the goal has moved.
#pragma once

#include "core/rolling/navigation/subgoal.h"

namespace tiltlab::rolling {

class RouteTracker {
public:
    /// `assets` must outlive this.
    RouteTracker(const StageAssets& assets, std::shared_ptr<const Settings> settings);

    /// Returns the metres gained since the last call. The others need one before them.
    double follow(const Observation& obs);
    Vec3 pointAhead(double metres) const;
    /// What the navigator would allow itself here, in m/s.
    double plannedSpeed() const { return (*way_)[segment_ + 1].speed; }

private:
    void plan(const Observation& obs);

    Planner planner_;
    Subgoal subgoal_;
    /// The legs over still ground, with straight lines between. Without a way, a line to the goal.
    std::shared_ptr<const Route> way_;
    std::size_t segment_ = 0;
    double along_ = 0;
    Vec3 lastPosition_ = Vec3::Zero();
};

} // namespace tiltlab::rolling
