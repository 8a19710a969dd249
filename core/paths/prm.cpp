// Kavraki's probabilistic roadmap. It grows while a query has no answer, and serves all later ones.
#include "core/paths/sampling_planner.h"

#include <boost/pending/disjoint_sets.hpp>

#include <queue>

namespace tiltlab::paths {
namespace {

class Prm : public SamplingPlanner {
public:
    using SamplingPlanner::SamplingPlanner;

    const NearestNeighbours& states() const override { return *states_; }
    std::vector<Link> links() const override { return links_; }

private:
    static constexpr std::size_t mostLinks = 10; // that a new node makes

    void begin(const State& mover, bool goalMoved, std::span<const DynamicObstacle> obstacles) override {
        obstacles_.assign(obstacles.begin(), obstacles.end());
        const bool holds = path_.whole
                               ? pathHolds(mover, obstacles)
                               : states_ && (states()[start_].at - mover.at).norm() < options_.spacing;
        if (holds && !goalMoved && (path_.whole || states().size() + 2 <= options_.mostNodes)) {
            return;
        }
        const bool afresh = !states_ || states().size() + 2 > options_.mostNodes;
        if (afresh) {
            ++freshStarts_;
            states_.emplace(space_.bounds(), options_.step);
            parts_.emplace(options_.mostNodes);
            neighbours_.clear();
            links_.clear();
        }
        start_ = add(mover);
        end_ = goalMoved || afresh ? add(goal_) : end_;
        path_ = {};
    }

    Node add(const State& state) {
        std::vector<Node> near;
        states_->near(state, options_.step, near);
        // Squared distances, with places in `near`. Only the first few are needed, so a heap beats a sort.
        std::vector<std::pair<double, Node>> gaps;
        gaps.reserve(near.size());
        for (Node place = 0; place < near.size(); ++place) {
            gaps.emplace_back((states()[near[place]].at - state.at).squaredNorm(), place);
        }
        std::priority_queue queue(std::greater<>{}, std::move(gaps));
        const Node node = states_->add(state);
        neighbours_.emplace_back();
        for (; !queue.empty() && neighbours_[node].size() < mostLinks; queue.pop()) {
            if (const Node other = near[queue.top().second]; space_.joins(state, states()[other])) {
                neighbours_[node].push_back(other);
                neighbours_[other].push_back(node);
                links_.push_back({other, node});
                parts_->union_set(node, other);
            }
        }
        return node;
    }

    void iterate() override {
        if (!path_.whole && states().size() < options_.mostNodes) {
            const State sample = space_.anywhere(random_);
            if (space_.reach(sample, sample.at)) {
                add(sample);
            }
        }
    }

    bool reachesGoal() const override { return parts_->find_set(start_) == parts_->find_set(end_); }

    /// Whether moving obstacles shut the goal in among a few nodes. A search would go through all the others
    /// to learn that.
    bool isGoalShutIn() const {
        constexpr std::size_t few = 64;
        std::vector<Node> inside{end_};
        for (std::size_t i = 0; i < inside.size(); ++i) {
            if (inside[i] == start_ || inside.size() > few) {
                return false;
            }
            for (const Node before : neighbours_[inside[i]]) {
                if (std::ranges::count(inside, before) == 0 &&
                    costOf(states()[before], states()[inside[i]], obstacles_) < blocked) {
                    inside.push_back(before);
                }
            }
        }
        return true;
    }

    void finish() override {
        if (path_.whole || !reachesGoal() || isGoalShutIn()) {
            return;
        }
        const std::optional<GraphPath> way = aStar(
            start_, [this](Node node) { return node == end_; },
            [this](Node node, auto offer) {
                for (const Node next : neighbours_[node]) {
                    offer(next, costOf(states()[node], states()[next], obstacles_));
                }
            },
            [this](Node node) { return (states()[node].at - goal_.at).norm(); });
        if (way) {
            path_ = {.whole = true, .cost = way->cost};
            std::ranges::transform(way->nodes, std::back_inserter(path_.states),
                                   [this](Node node) { return states()[node]; });
        }
    }

    std::optional<NearestNeighbours> states_;
    mutable std::optional<boost::disjoint_sets_with_storage<>> parts_; ///< a search shortens its paths
    std::vector<std::vector<Node>> neighbours_;
    std::vector<Link> links_;
    std::vector<DynamicObstacle> obstacles_;
    Node start_ = 0;
    Node end_ = 0;
};

} // namespace

Polymorphic<SamplingPlanner> makePrm(const Space& space, const PlannerOptions& options, std::uint64_t seed) {
    return std::make_unique<Prm>(space, options, seed);
}

} // namespace tiltlab::paths
