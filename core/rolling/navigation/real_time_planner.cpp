#include "core/rolling/navigation/island_space.h"
#include "core/rolling/navigation/plan_drawing.h"
#include "core/rolling/navigation/planner_kinds.h"
#include "core/rolling/navigation/sampling_parameters.h"

#include <map>
#include <utility>

namespace tiltlab::rolling {
namespace {

using paths::DynamicObstacle;
using paths::State;

/// Draws a tree or a roadmap as it changes. Only the links that have changed are drawn anew.
class TreeDrawing {
public:
    void update(Recording& recording, const paths::SamplingPlanner& planner, int island, double radius) {
        constexpr std::array layers{
            LayerStyle{"Tree", "The planner's tree or roadmap", 0, true},
            LayerStyle{"Blocked nodes", "Those that can only be reached through a moving obstacle", 3, true}};
        const auto layerOf = [&](const paths::Link& link) { return layers.at(link.isBlocked ? 1 : 0); };
        const auto groundUnder = [&](Node node) {
            const State& state = planner.states()[node];
            return toPoint(Vec3(state.at.x(), state.at.y(), state.height - radius));
        };
        if (const std::pair tree(island, planner.freshStarts()); std::exchange(tree_, tree) != tree) {
            std::ranges::for_each(layers, [&](const LayerStyle& layer) { recording.wipe(layer); });
            drawn_.clear();
        }
        for (std::size_t i = 0; const paths::Link& link : planner.links()) {
            if (i == drawn_.size()) {
                drawn_.emplace_back();
            }
            auto& [shown, number] = drawn_[i++];
            if (shown == link) {
                continue;
            }
            if (shown.to != noNode) {
                recording.erase(layerOf(shown), number);
            }
            shown = link;
            number = recording.keep(layerOf(link), link.isBlocked ? Primitive::Ring : Primitive::Line,
                                    groundUnder(link.to), groundUnder(link.from));
        }
    }

private:
    std::pair<int, int> tree_{WalkableGrid::noIsland, 0};    ///< its island, and the planner's fresh starts
    std::vector<std::pair<paths::Link, std::size_t>> drawn_; ///< with each one's number in its layer
};

class RealTimePlanner : public Planner {
public:
    RealTimePlanner(const std::shared_ptr<const NavContext>& context, paths::MakePlanner make,
                    std::uint64_t seed)
        : Planner(context), make_(make), seed_(seed), parameters_(context->settings()) {}

    void adopt(const GlobalPlan& /*plan*/, Recording* /*recording*/) override {} // a live leg draws itself
    const Leg* liveLeg(const Leg& planned) const override { return planned.layer == 0 ? &leg_ : nullptr; }
    void setObstacles(const std::vector<DynamicObstacle>& obstacles) override { priced_ = obstacles; }

    std::span<const State> pathAhead() const override {
        return searches_.empty() ? std::span<const State>() : searches_.at(island_).planner->path().states;
    }

    bool replan(const Observation& obs, const Leg& planned, Node at, const Blacklist& blacklist,
                bool fresh) override {
        constexpr int framesBetweenLooks = 3;
        constexpr int framesBetweenShapes = 6;
        island_ = context().navData().grid().islandOf(planned.path.back());
        IslandSearch& search = searchOn(island_);
        if (fresh || obs.frame % framesBetweenLooks == 0) {
            gatherObstacles(obs, blacklist);
        }
        const State mover = search.space->stateOf(at);
        const State goal = search.space->stateOf(planned.path.back());
        search.planner->update(mover, goal, obstacles_, parameters_.iterations);
        count(*search.planner, goal);
        if (obs.recording != nullptr && obs.frame % framesBetweenLooks == 0) {
            drawing_.update(*obs.recording, *search.planner, island_, context().params().radius);
        }
        if (!fresh && obs.frame - shapedAt_ < (leg_.route.size() > 2 ? framesBetweenShapes : 1)) {
            return false;
        }
        shape(obs, planned, search, mover);
        return true;
    }

    void measure(Metrics& metrics) const override {
        metrics["path_iterations"] = numberOrMissing(iterationsToPaths_ / goals_);
        metrics["path_cost"] = numberOrMissing(pathCosts_ / goals_);
        metrics["tree_size"] = static_cast<double>(mostNodes_);
    }

private:
    struct IslandSearch {
        std::shared_ptr<const IslandSpace> space;
        Polymorphic<paths::SamplingPlanner> planner;
    };

    /// A leg on still ground is planned only as it is rolled.
    void layRoute(Leg& leg, const Penalties& penalties) const override {
        if (leg.layer == 0) {
            leg.route = {{context().navData().grid().position(leg.path.front()), leg.path.front()}};
        } else {
            Planner::layRoute(leg, penalties);
        }
    }

    IslandSearch& searchOn(int island) {
        IslandSearch& search = searches_[island];
        if (!search.planner) {
            search.space = std::make_shared<IslandSpace>(context().navData().grid(), island);
            paths::PlannerOptions fitted =
                parameters_.options; // so that the nodes it may have cover the island
            fitted.spacing = std::max(fitted.spacing, std::sqrt(search.space->area() / fitted.mostNodes));
            fitted.step = std::max(fitted.step, 2 * fitted.spacing);
            search.planner = make_(*search.space, fitted, seed_ + island);
        }
        return search;
    }

    void gatherObstacles(const Observation& obs, const Blacklist& blacklist) {
        constexpr double keptFromBalls = 0.6; // m
        constexpr double stuckPenalty = 100;  // radii of detour
        const double radius = context().params().radius;
        obstacles_ = priced_.value_or(std::vector<DynamicObstacle>());
        for (const BoxState& box : obs.boxes) {
            if (box.blocks && !priced_) {
                obstacles_.push_back(footprintOf(*box.obstacle, radius));
            }
        }
        for (const Vec3& place : blacklist.stuckAt) {
            obstacles_.push_back(
                {place.head<2>(), place.head<2>(), 2 * radius, stuckPenalty * radius, place.z()});
        }
        nearestBall_ = paths::blocked;
        for (const Neighbour* other : obs.crowd.near(obs.position, parameters_.obstacleRange, obs.self)) {
            if (other->position != obs.goal && other->isAvoided) {
                const Vec2 at = other->position.head<2>();
                obstacles_.push_back({at, at + parameters_.foresight * other->velocity.head<2>(),
                                      radius + other->radius + keptFromBalls, paths::blocked,
                                      other->position.z()});
                nearestBall_ = std::min(nearestBall_, obstacles_.back().distanceTo(obs.position.head<2>()) -
                                                          radius - other->radius);
            }
        }
    }

    /// Keeps the metrics. A goal that only creeps, as a quarry does, counts once.
    void count(const paths::SamplingPlanner& planner, const State& goal) {
        mostNodes_ = std::max(mostNodes_, planner.states().size());
        awaitsPath_ =
            awaitsPath_ || !countedGoal_ || (goal.at - *countedGoal_).norm() > parameters_.options.step;
        countedGoal_ = goal.at;
        if (awaitsPath_ && planner.path().whole) {
            awaitsPath_ = false;
            ++goals_;
            iterationsToPaths_ += static_cast<double>(planner.iterationsToPath().value_or(0));
            pathCosts_ += planner.path().cost;
        }
    }

    /// Makes the live leg of the first stretch of the path.
    void shape(const Observation& obs, const Leg& planned, const IslandSearch& search, const State& mover) {
        constexpr double leastHorizon = 10;    // m, beyond twice the braking distance
        constexpr double passingSpeed = 1.5;   // m/s, beside another ball
        constexpr double passingBraking = 0.7; // twice the fraction of the tilt that brakes for that ball
        const BallParams& params = context().params();
        const WalkableGrid& grid = context().navData().grid();
        const std::span<const State> states = search.planner->path().states;
        const double horizon = leastHorizon + obs.velocity.squaredNorm() / params.brakingPull();
        // The path begins near the ball, and as often behind it as ahead.
        std::size_t next = states.size() > 1 && search.space->joins(mover, states[1]) ? 1 : 0;
        std::vector<Node> path{mover.tag};
        for (double length = 0; next < states.size() && length < horizon; ++next) {
            length += (states[next].at - grid.position(path.back()).head<2>()).norm();
            path.push_back(states[next].tag);
        }
        bool complete = next == states.size() && search.planner->path().whole;

        const double fit = nearestBall_ < paths::blocked ? 1 : tightFit; // smoothing knows of no other balls
        leg_ = {.path = path,
                .route = shapeRoute(grid, path, context().preferredClearance(), fit * params.radius)};
        // It stops short of a box, which is then for the agent to deal with.
        const auto isInBox = [&](const RoutePoint& point) {
            return point.along > params.radius && std::ranges::any_of(obs.boxes, [&](const BoxState& box) {
                       return box.lowered < 1 &&
                              (box.obstacle->nearestTo(point.position) - point.position).norm() <
                                  params.radius;
                   });
        };
        if (const auto box = std::ranges::find_if(leg_.route, isInBox); box != leg_.route.end()) {
            leg_.route.erase(std::max(box - 2, leg_.route.begin() + 1), leg_.route.end());
            complete = false;
            next = 0;
        }
        leg_.exit = complete ? planned.exit : decltype(Leg::exit)();
        context().pace(leg_, passingSpeed + std::sqrt(passingBraking * params.groundPull() *
                                                      std::max(nearestBall_, 0.0)));
        shapedAt_ = obs.frame;
        if (obs.recording != nullptr) {
            drawLiveLeg(*obs.recording, leg_, states.subspan(std::max<std::size_t>(next, 1) - 1));
        }
    }

    paths::MakePlanner make_;
    std::uint64_t seed_;
    SamplingParameters parameters_;

    std::map<int, IslandSearch> searches_; ///< by island; each is kept for the whole run
    int island_ = WalkableGrid::noIsland;  ///< of the live leg
    std::optional<std::vector<DynamicObstacle>>
        priced_; ///< the Smart Map's obstacles, as the agent prices them
    std::vector<DynamicObstacle> obstacles_;
    double nearestBall_ = 0; ///< metres to the nearest ball that is avoided
    Leg leg_;
    int shapedAt_ = 0; ///< the frame in which the live leg was made

    std::optional<Vec2> countedGoal_;
    bool awaitsPath_ = false;
    int goals_ = 0;                ///< those that a path has reached
    double iterationsToPaths_ = 0; ///< summed over those goals
    double pathCosts_ = 0;         ///< summed over those goals
    Node mostNodes_ = 0;
    TreeDrawing drawing_;
};

} // namespace

Polymorphic<Planner> makeRealTimePlanner(const std::shared_ptr<const NavContext>& context,
                                         paths::MakePlanner make, std::uint64_t seed) {
    return std::make_unique<RealTimePlanner>(context, make, seed);
}

std::vector<Column> realTimeMetrics() {
    return {{.name = "path_iterations",
             .help = "A sampling planner's iterations to its first path, as a mean over goals",
             .better = Better::Lower,
             .title = "Iterations to a path"},
            {.name = "path_cost",
             .unit = "m",
             .help = "The length of that path with its tolls, as a mean over goals",
             .better = Better::Lower},
            {.name = "tree_size",
             .type = ValueType::Integer,
             .help = "The most nodes that its tree or roadmap had",
             .better = Better::Lower}};
}

/// A capsule along the box's longer side.
DynamicObstacle footprintOf(const Obstacle& box, double radius) {
    constexpr double halfDiagonal = 0.71; // of the shorter side, so that the capsule holds the corners
    constexpr double keptFromBox = 1.25;  // radii
    const Triple& size = *box.type.size;
    const Vec3 centre = box.pose.translation();
    const int axis = size[0] >= size[1] ? 0 : 1;
    const Vec2 half = (size[axis] - size[1 - axis]) / 2 * box.pose.linear().col(axis).head<2>();
    return {centre.head<2>() - half, centre.head<2>() + half,
            halfDiagonal * size[1 - axis] + keptFromBox * radius, paths::blocked,
            centre.z() - size[2] / 2 + radius};
}

} // namespace tiltlab::rolling
