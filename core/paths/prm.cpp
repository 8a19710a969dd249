// Kavraki's probabilistic roadmap. It grows while a query has no answer, and serves all later ones.
#include "core/paths/sampler.h"

#include <boost/pending/disjoint_sets.hpp>

namespace tiltlab::paths {
namespace {

class Prm : public Sampler {
public:
    using Sampler::Sampler;

    const SiteGrid& sites() const override { return *sites_; }
    std::vector<Link> links() const override { return links_; }

private:
    static constexpr std::size_t mostLinks = 10; // that a new node makes

    void begin(const Site& mover, bool goalMoved, std::span<const Hindrance> hindrances) override {
        hindrances_.assign(hindrances.begin(), hindrances.end());
        const bool holds = path_.whole ? pathHolds(mover, hindrances)
                                       : sites_ && (sites()[start_].at - mover.at).norm() < sampling_.spacing;
        if (holds && !goalMoved && (path_.whole || sites().size() + 2 <= sampling_.mostNodes)) {
            return;
        }
        const bool afresh = !sites_ || sites().size() + 2 > sampling_.mostNodes;
        if (afresh) {
            ++freshStarts_;
            sites_.emplace(space_.bounds(), sampling_.step);
            parts_.emplace(sampling_.mostNodes);
            neighbours_.clear();
            links_.clear();
        }
        start_ = add(mover);
        end_ = goalMoved || afresh ? add(goal_) : end_;
        path_ = {};
    }

    Node add(const Site& site) {
        std::vector<Node> near;
        sites_->near(site, sampling_.step, near);
        std::ranges::stable_sort(near, {},
                                 [&](Node other) { return (sites()[other].at - site.at).squaredNorm(); });
        const Node node = sites_->add(site);
        neighbours_.emplace_back();
        for (const Node other : near) {
            if (neighbours_[node].size() < mostLinks && space_.joins(site, sites()[other])) {
                neighbours_[node].push_back(other);
                neighbours_[other].push_back(node);
                links_.push_back({other, node});
                parts_->union_set(node, other);
            }
        }
        return node;
    }

    void iterate() override {
        if (!path_.whole && sites().size() < sampling_.mostNodes) {
            const Site sample = space_.anywhere(random_);
            if (space_.reach(sample, sample.at)) {
                add(sample);
            }
        }
    }

    bool reachesGoal() const override { return parts_->find_set(start_) == parts_->find_set(end_); }

    void finish() override {
        if (path_.whole || !reachesGoal()) {
            return;
        }
        const std::optional<Way> way = aStar(
            start_, [this](Node node) { return node == end_; },
            [this](Node node, auto offer) {
                for (const Node next : neighbours_[node]) {
                    offer(next, costOf(sites()[node], sites()[next], hindrances_));
                }
            },
            [this](Node node) { return (sites()[node].at - goal_.at).norm(); });
        if (way) {
            path_ = {.whole = true, .cost = way->cost};
            std::ranges::transform(way->nodes, std::back_inserter(path_.sites),
                                   [this](Node node) { return sites()[node]; });
        }
    }

    std::optional<SiteGrid> sites_;
    mutable std::optional<boost::disjoint_sets_with_storage<>> parts_; ///< a search shortens its paths
    std::vector<std::vector<Node>> neighbours_;
    std::vector<Link> links_;
    std::vector<Hindrance> hindrances_;
    Node start_ = 0;
    Node end_ = 0;
};

} // namespace

std::unique_ptr<Sampler> makePrm(const Space& space, const Sampling& sampling, std::uint64_t seed) {
    return std::make_unique<Prm>(space, sampling, seed);
}

} // namespace tiltlab::paths
