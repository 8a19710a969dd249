// Naderi, Rajamäki and Hämäläinen's RT-RRT* (2015): one tree for all goals, whose root moves with the mover,
// and which is rewired without end. docs/patrol.md says where this differs from theirs.
#include "core/paths/neighbourhoods.h"
#include "core/paths/tree_planner.h"

#include <deque>
#include <numbers>
#include <ranges>
#include <utility>

namespace tiltlab::paths {
namespace {

class RtRrtStar : public TreePlanner {
public:
    using TreePlanner::TreePlanner;

private:
    struct Marks {
        bool waiting = false; ///< in the queue for random rewiring
        int wave = 0;         ///< the last from the root that has reached it
        bool spent = false;   ///< a plan has ended here, and it has led no nearer to the goal
    };

    void begin(const State& mover, bool goalMoved, std::span<const DynamicObstacle> obstacles) override {
        const Node root = tree_ ? rootFor(mover) : noNode;
        if (root == noNode) {
            plant(mover, obstacles);
            marks_.assign(1, {});
            neighbourhoods_ = {};
            fitRadius();
            atRandom_.clear();
            fromRoot_.clear();
        } else if (root != tree_->root()) {
            const std::vector<Node> way = tree_->pathTo(planEnd_);
            tree_->moveRoot(root);
            // The path's next nodes may lie further off than rewiring looks.
            for (const Node ahead : way | std::views::take(3)) {
                if ((states()[ahead].at - states()[root].at).norm() <= 3 * options_.step) {
                    tree_->offer(ahead, root);
                }
            }
            hurry(root);
        }
        if (goalMoved || root == noNode) {
            lookForGoal();
            std::ranges::for_each(marks_, [](Marks& marks) { marks.spent = false; });
            planEnd_ = tree_->root();
            path_ = {};
        }
        std::ranges::for_each(tree_->setObstacles(obstacles), [this](Node node) { hurry(node); });
    }

    /// The nearest node that the mover can roll to. It is noNode only if the mover has left the tree behind.
    Node rootFor(const State& mover) {
        const auto away = [&](Node node) { return (states()[node].at - mover.at).squaredNorm(); };
        if (away(tree_->root()) <= options_.spacing * options_.spacing / 4) {
            return tree_->root();
        }
        states().near(mover, 2 * options_.step, near_);
        for (; !near_.empty(); near_.pop_back()) {
            std::swap(*std::ranges::min_element(near_, {}, away), near_.back());
            if (space_.joins(mover, states()[near_.back()])) {
                return near_.back();
            }
        }
        return noNode;
    }

    /// The radius holds about `mostNeighbours` while the tree is thin, and later a few spacings, so that
    /// paths are straight.
    void fitRadius() {
        const double thin =
            std::sqrt(space_.area() * options_.mostNeighbours / (std::numbers::pi * states().size()));
        radius_ = std::max(std::min(1.5 * thin, 3 * options_.step), 3 * options_.spacing);
    }

    Vec2 inDisc() {
        Vec2 point = Vec2::Ones();
        while (point.squaredNorm() > 1) {
            point.x() = random_.uniform(-1, 1);
            point.y() = random_.uniform(-1, 1);
        }
        return point;
    }

    /// On the line to the goal, anywhere, or in the ellipse that holds all shorter paths.
    State sample() {
        const bool onLine = random_.uniform(0, 1) < options_.lineFraction;
        if (onLine && path_.whole) { // the line has done its work; what is left is to tighten the path
            const State& bend = path_.states[random_.below(path_.states.size())];
            return {bend.at + options_.spacing * inDisc(), bend.height};
        }
        if (onLine) {
            const State& nearest = states()[states().nearest(goal_)];
            const double fraction = random_.uniform(0, 1);
            return {nearest.at + fraction * (goal_.at - nearest.at),
                    std::lerp(nearest.height, goal_.height, fraction)};
        }
        if (!path_.whole || random_.uniform(0, 1) >= options_.ellipseFraction) {
            return space_.anywhere(random_);
        }
        const Vec2 unit = inDisc();
        const Vec2 axis = goal_.at - path_.states.front().at;
        const Vec2 along = axis.isZero(0) ? Vec2::UnitX() : axis.normalized();
        const double width = std::sqrt(std::max(0.0, path_.cost * path_.cost - axis.squaredNorm()));
        const auto level = static_cast<std::size_t>(
            std::lround((unit.x() + 1) / 2 * static_cast<double>(path_.states.size() - 1)));
        return {goal_.at +
                    (unit.x() * path_.cost * along + unit.y() * width * Vec2(-along.y(), along.x()) - axis) /
                        2,
                path_.states[level].height};
    }

    /// Whether the path bends round something there. It can only be as tight as the nodes are dense.
    bool isCorner(Node node) const {
        const auto isThere = [&](const State& state) { return state.at == states()[node].at; };
        const auto found = std::ranges::find_if(path_.states, isThere);
        return found != path_.states.begin() && path_.states.end() - found > 1 &&
               !space_.joins(found[-1], found[1]);
    }

    void expand() {
        const State toward = sample();
        const Node nearest = states().nearest(toward);
        const std::optional<State> state = extend(states()[nearest], toward);
        if (!state) {
            return;
        }
        // A tree that is as dense as it may be, and has not reached the goal, may have missed a narrow way.
        const double spacing =
            options_.spacing / (reachesGoal() ? 1 : 1 + static_cast<double>(spent_) / 3000);
        const double gap = (state->at - states()[nearest].at).norm();
        const bool adds = gap > spacing || (gap > spacing / 4 && isCorner(nearest)) ||
                          (gap > 0 && !states().hasNear(*state, radius_, options_.mostNeighbours));
        if (adds && states().size() < options_.mostNodes) {
            marks_.emplace_back();
            hurry(add(*state, nearest));
            fitRadius();
        } else {
            hurry(nearest);
        }
    }

    void hurry(Node node) {
        if (!std::exchange(marks_[node].waiting, true)) {
            atRandom_.push_front(node);
        }
    }

    /// Gives the node its best parent, and those about it this one where that is better. It returns those.
    std::span<const Neighbourhoods::Neighbour> rewire(Node node) {
        Tree& tree = *tree_;
        const auto neighbours = neighbourhoods_.of(tree.states(), node, radius_);
        for (const auto& [other, distance] : neighbours) {
            tree.offer(node, other, distance);
        }
        for (const auto& [other, distance] : neighbours) {
            if (tree.offer(other, node, distance) && !std::exchange(marks_[other].waiting, true)) {
                atRandom_.push_back(other);
            }
        }
        return neighbours;
    }

    void rewireAtRandom() {
        if (!atRandom_.empty()) {
            const Node node = atRandom_.front();
            atRandom_.pop_front();
            marks_[node].waiting = false;
            rewire(node);
        }
    }

    void rewireFromRoot() {
        if (fromRoot_.empty()) {
            fromRoot_.push_back(tree_->root());
            marks_[tree_->root()].wave = ++wave_;
        }
        const Node node = fromRoot_.front();
        fromRoot_.pop_front();
        for (const auto& [other, distance] : rewire(node)) {
            if (std::exchange(marks_[other].wave, wave_) != wave_) {
                fromRoot_.push_back(other);
            }
        }
    }

    void iterate() override {
        expand();
        rewireAtRandom();
        rewireFromRoot();
    }

    /// Descends by cost and distance to go, and keeps the end that has come nearest to the goal.
    void planAhead() {
        const auto toGo = [this](Node node) { return (states()[node].at - goal_.at).norm(); };
        const auto promise = [&](Node node) {
            return node == noNode ? blocked : tree_->cost(node) + toGo(node);
        };
        std::vector<Node> bestChild(states().size(), noNode);
        for (Node node = 0; node < states().size(); ++node) {
            if (node != tree_->root() && !marks_[node].spent &&
                promise(node) < promise(bestChild[tree_->parent(node)])) {
                bestChild[tree_->parent(node)] = node;
            }
        }
        Node end = tree_->root();
        planEnd_ = promise(planEnd_) == blocked || toGo(end) < toGo(planEnd_) ? end : planEnd_;
        for (int steps = 0; steps < options_.planSteps && bestChild[end] != noNode; ++steps) {
            end = bestChild[end];
            planEnd_ = toGo(end) < toGo(planEnd_) ? end : planEnd_;
        }
        marks_[end].spent = true;
        takePathTo(planEnd_, tree_->cost(planEnd_), false);
    }

    void finish() override {
        tree_->settle();
        const auto [node, cost] = bestBesideGoal();
        if (node != noNode) {
            planEnd_ = node;
            takePathTo(node, cost, true);
            return;
        }
        // A path that has just been blocked is mended first, from the root on, since that is where the mover
        // is.
        if (reachesGoal() && tree_->cost(planEnd_) == blocked) {
            std::vector<Node> way = tree_->pathTo(planEnd_);
            std::ranges::for_each(way, [this](Node one) { rewire(one); });
            tree_->settle();
            if (const auto [mended, mendedCost] = bestBesideGoal(); mended != noNode) {
                planEnd_ = mended;
                takePathTo(mended, mendedCost, true);
                return;
            }
        }
        planAhead();
    }

    std::vector<Marks> marks_;
    Neighbourhoods neighbourhoods_;
    double radius_ = 0; ///< of rewiring
    std::deque<Node> atRandom_;
    std::deque<Node> fromRoot_;
    int wave_ = 0;
    Node planEnd_ = 0;
};

} // namespace

Polymorphic<SamplingPlanner> makeRtRrtStar(const Space& space, const PlannerOptions& options,
                                           std::uint64_t seed) {
    return std::make_unique<RtRrtStar>(space, options, seed);
}

} // namespace tiltlab::paths
