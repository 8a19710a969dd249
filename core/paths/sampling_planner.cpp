#include "core/paths/sampling_planner.h"

namespace tiltlab::paths {

void SamplingPlanner::update(const State& mover, const State& goal,
                             std::span<const DynamicObstacle> obstacles, int iterations) {
    const bool goalMoved = spent_ < 0 || goal.at != goal_.at || goal.tag != goal_.tag;
    if (goalMoved) {
        goal_ = goal;
        spent_ = 0;
        toPath_.reset();
    }
    begin(mover, goalMoved, obstacles);
    for (int left = iterations;; --left, ++spent_) {
        if (!toPath_ && reachesGoal()) {
            toPath_ = spent_;
        }
        if (left == 0) {
            break;
        }
        cancellationPoint();
        iterate();
    }
    finish();
}

std::optional<State> SamplingPlanner::extend(const State& from, const State& toward) const {
    const Vec2 way = toward.at - from.at;
    return space_.reach(from, way.norm() > options_.step ? Vec2(from.at + options_.step * way.normalized())
                                                         : toward.at);
}

bool SamplingPlanner::pathHolds(const State& mover, std::span<const DynamicObstacle> obstacles) {
    std::vector<State>& states = path_.states;
    const auto away = [&](const State& state) { return (state.at - mover.at).norm(); };
    while (states.size() > 1 && away(states[1]) < away(states[0]) + options_.spacing / 2 &&
           space_.joins(mover, states[1])) {
        states.erase(states.begin());
    }
    path_.cost = 0;
    for (std::size_t i = 1; i < states.size(); ++i) {
        path_.cost += costOf(states[i - 1], states[i], obstacles);
    }
    const bool onIt =
        away(states[0]) < 2 * options_.step &&
        (space_.joins(mover, states[0]) || (states.size() > 1 && space_.joins(mover, states[1])));
    return onIt && (path_.cost < blocked || !options_.replans);
}

} // namespace tiltlab::paths
