#include "core/paths/sampler.h"

namespace tiltlab::paths {

void Sampler::update(const Site& mover, const Site& goal, std::span<const Hindrance> hindrances,
                     int iterations) {
    const bool goalMoved = spent_ < 0 || goal.at != goal_.at || goal.tag != goal_.tag;
    if (goalMoved) {
        goal_ = goal;
        spent_ = 0;
        toPath_.reset();
    }
    begin(mover, goalMoved, hindrances);
    for (int left = iterations;; --left, ++spent_) {
        if (!toPath_ && reachesGoal()) {
            toPath_ = spent_;
        }
        if (left == 0) {
            break;
        }
        iterate();
    }
    finish();
}

std::optional<Site> Sampler::extend(const Site& from, const Site& toward) const {
    const Vec2 way = toward.at - from.at;
    return space_.reach(from, way.norm() > sampling_.step ? Vec2(from.at + sampling_.step * way.normalized())
                                                          : toward.at);
}

bool Sampler::pathHolds(const Site& mover, std::span<const Hindrance> hindrances) {
    std::vector<Site>& sites = path_.sites;
    const auto away = [&](const Site& site) { return (site.at - mover.at).norm(); };
    while (sites.size() > 1 && away(sites[1]) < away(sites[0]) + sampling_.spacing / 2 &&
           space_.joins(mover, sites[1])) {
        sites.erase(sites.begin());
    }
    path_.cost = 0;
    for (std::size_t i = 1; i < sites.size(); ++i) {
        path_.cost += costOf(sites[i - 1], sites[i], hindrances);
    }
    const bool onIt = away(sites[0]) < 2 * sampling_.step &&
                      (space_.joins(mover, sites[0]) || (sites.size() > 1 && space_.joins(mover, sites[1])));
    return onIt && (path_.cost < blocked || !sampling_.replans);
}

} // namespace tiltlab::paths
