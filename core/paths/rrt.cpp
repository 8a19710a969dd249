// LaValle's RRT, and Karaman and Frazzoli's RRT*. Each grows a fresh tree for one query, and then keeps its
// path.
#include "core/paths/tree_sampler.h"

#include <numbers>

namespace tiltlab::paths {
namespace {

class Rrt : public TreeSampler {
public:
    Rrt(const Space& space, const Sampling& sampling, std::uint64_t seed, bool rewires)
        : TreeSampler(space, sampling, seed), rewires_(rewires) {}

private:
    /// RRT* goes on for this many iterations after its first path, before it lets the mover go.
    static constexpr int patience = 600;

    void begin(const Site& mover, bool goalMoved, std::span<const Hindrance> hindrances) override {
        const bool full = tree_ && !path_.whole && sites().size() >= sampling_.mostNodes;
        if (goalMoved || full || (path_.whole && !pathHolds(mover, hindrances))) {
            plant(mover, hindrances);
            sincePath_ = 0;
        } else if (!path_.whole) {
            tree_->hinder(hindrances);
        }
    }

    void iterate() override {
        if (path_.whole || sites().size() >= sampling_.mostNodes) {
            return;
        }
        sincePath_ += reachesGoal() ? 1 : 0;
        const Site sample = random_.uniform(0, 1) < sampling_.lineShare ? goal_ : space_.anywhere(random_);
        const Node nearest = sites().nearest(sample);
        const std::optional<Site> site = extend(sites()[nearest], sample);
        if (!site || site->at == sites()[nearest].at ||
            costOf(sites()[nearest], *site, tree_->hindrances()) == blocked) {
            return;
        }
        const Node node = add(*site, nearest);
        if (rewires_) {
            const double count = sites().size();
            const double radius = std::sqrt(6 * space_.area() * std::log(count) / (std::numbers::pi * count));
            sites().near(*site, std::min(radius, sampling_.step), near_);
            std::ranges::for_each(near_, [&](Node other) { tree_->offer(node, other); });
            std::ranges::for_each(near_, [&](Node other) { tree_->offer(other, node); });
        }
    }

    void finish() override {
        tree_->settle();
        if (!path_.whole && (!rewires_ || sincePath_ >= patience || sites().size() >= sampling_.mostNodes)) {
            if (const auto [node, cost] = bestBesideGoal(); node != noNode) {
                takeWayTo(node, cost, true);
            }
        }
    }

    bool rewires_;
    int sincePath_ = 0;
};

} // namespace

std::unique_ptr<Sampler> makeRrt(const Space& space, const Sampling& sampling, std::uint64_t seed) {
    return std::make_unique<Rrt>(space, sampling, seed, false);
}

std::unique_ptr<Sampler> makeRrtStar(const Space& space, const Sampling& sampling, std::uint64_t seed) {
    return std::make_unique<Rrt>(space, sampling, seed, true);
}

} // namespace tiltlab::paths
