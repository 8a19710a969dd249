// LaValle's RRT, and Karaman and Frazzoli's RRT*. Each grows a fresh tree for one query, and then keeps its
// path.
#include "core/paths/tree_planner.h"

#include <numbers>

namespace tiltlab::paths {
namespace {

class Rrt : public TreePlanner {
public:
    Rrt(const Space& space, const PlannerOptions& options, std::uint64_t seed, bool rewires)
        : TreePlanner(space, options, seed), rewires_(rewires) {}

private:
    /// RRT* goes on for this many iterations after its first path, before it lets the mover go.
    static constexpr int patience = 600;

    void begin(const State& mover, bool goalMoved, std::span<const DynamicObstacle> obstacles) override {
        const bool full = tree_ && !path_.whole && states().size() >= options_.mostNodes;
        if (goalMoved || full || (path_.whole && !pathHolds(mover, obstacles))) {
            plant(mover, obstacles);
            sincePath_ = 0;
        } else if (!path_.whole) {
            tree_->setObstacles(obstacles);
        }
    }

    void iterate() override {
        if (path_.whole || states().size() >= options_.mostNodes) {
            return;
        }
        sincePath_ += reachesGoal() ? 1 : 0;
        const State sample = random_.uniform(0, 1) < options_.lineFraction ? goal_ : space_.anywhere(random_);
        const Node nearest = states().nearest(sample);
        const std::optional<State> state = extend(states()[nearest], sample);
        if (!state || state->at == states()[nearest].at ||
            costOf(states()[nearest], *state, tree_->obstacles()) == blocked) {
            return;
        }
        const Node node = add(*state, nearest);
        if (rewires_) {
            const double count = states().size();
            const double radius = std::sqrt(6 * space_.area() * std::log(count) / (std::numbers::pi * count));
            states().near(*state, std::min(radius, options_.step), near_);
            std::ranges::for_each(near_, [&](Node other) { tree_->offer(node, other); });
            std::ranges::for_each(near_, [&](Node other) { tree_->offer(other, node); });
        }
    }

    void finish() override {
        tree_->settle();
        if (!path_.whole && (!rewires_ || sincePath_ >= patience || states().size() >= options_.mostNodes)) {
            if (const auto [node, cost] = bestBesideGoal(); node != noNode) {
                takePathTo(node, cost, true);
            }
        }
    }

    bool rewires_;
    int sincePath_ = 0;
};

} // namespace

Polymorphic<SamplingPlanner> makeRrt(const Space& space, const PlannerOptions& options, std::uint64_t seed) {
    return std::make_unique<Rrt>(space, options, seed, false);
}

Polymorphic<SamplingPlanner> makeRrtStar(const Space& space, const PlannerOptions& options,
                                         std::uint64_t seed) {
    return std::make_unique<Rrt>(space, options, seed, true);
}

} // namespace tiltlab::paths
