#include "core/rolling/learning/route_tracker.h"

#include <algorithm>
#include <utility>

namespace tiltlab::rolling {

RouteTracker::RouteTracker(const StageAssets& assets, std::shared_ptr<const Settings> settings)
    : planner_(std::make_shared<NavContext>(assets, std::move(settings))) {}

void RouteTracker::plan(const Observation& obs) {
    constexpr double reach = 10;       // radii, from the ball to the ground that it plans from
    constexpr double leastStep = 1e-3; // m
    const NavContext& context = planner_.context();
    const NavNode start =
        context.navData().locate(obs.position, obs.ground.stageState, reach * context.params().radius);
    subgoal_ = start.node == noNode ? Subgoal() : nextSubgoal(planner_, obs, start, {});

    Route way;
    const auto add = [&](RoutePoint point) {
        const double step = way.empty() ? 0 : (point.position - way.back().position).norm();
        point.along = way.empty() ? 0 : way.back().along + step;
        if (way.empty() || step > leastStep) {
            way.push_back(point);
        }
    };
    for (const Leg& leg : subgoal_.plan ? std::span(subgoal_.plan->legs) : std::span<const Leg>()) {
        if (leg.layer == 0) {
            std::ranges::for_each(leg.route, add);
        }
    }
    if (way.size() < 2) {
        subgoal_.quarry = obs.goal;
        way = {{obs.position},
               {.position = obs.goal, .along = std::max((obs.goal - obs.position).norm(), leastStep)}};
    }
    way_ = std::make_shared<Route>(std::move(way));
    segment_ = 0;
    along_ = 0;
    lastPosition_ = obs.position;
}

double RouteTracker::follow(const Observation& obs) {
    // Only what is near along the way counts, since a way may pass close by itself. Cutting a corner gains
    // more than the ball has moved.
    constexpr double leeway = 3; // m
    const double before = along_;
    if (way_) {
        const Route& way = *way_;
        const double window = leeway + 2 * (obs.position - std::exchange(lastPosition_, obs.position)).norm();
        double least = HUGE_VAL;
        for (std::size_t index =
                 std::max<std::ptrdiff_t>(&pointAlong(way, before - window) - way.data() - 1, 0);
             index + 1 < way.size() && way[index].along <= before + window; ++index) {
            const double length = way[index + 1].along - way[index].along;
            const Vec3 heading = (way[index + 1].position - way[index].position) / length;
            const Vec3 offset = obs.position - way[index].position;
            const double beyond = std::clamp(offset.dot(heading), 0.0, length);
            if (const double away = (offset - beyond * heading).squaredNorm(); away < least) {
                least = away;
                segment_ = index;
                along_ = way[index].along + beyond;
            }
        }
    }
    const double gain = along_ - before;
    if (!way_ || subgoal_.isOver(obs, planner_.context().params().radius)) {
        plan(obs);
    }
    return gain;
}

Vec3 RouteTracker::pointAhead(double metres) const {
    const double along = std::min(along_ + metres, way_->back().along);
    const RoutePoint* to = std::max(&pointAlong(*way_, along), &(*way_)[1]);
    const RoutePoint* from = to - 1;
    return from->position +
           (along - from->along) / (to->along - from->along) * (to->position - from->position);
}

} // namespace tiltlab::rolling
