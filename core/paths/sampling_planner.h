// A sampling-based planner that works a few iterations at a time, while its mover and its goal move.
#pragma once

#include "core/base/polymorphic.h"
#include "core/paths/space.h"

namespace tiltlab::paths {

struct PlannerOptions {
    double step = 3;        ///< the longest move, in metres
    double spacing = 0.7;   ///< a node is added where none is within so many metres
    int mostNeighbours = 5; ///< a node is also added where fewer than these are within the radius of rewiring
    Node mostNodes = 5000;
    double lineFraction = 0.1; ///< the fraction of the samples that lie toward the goal
    double ellipseFraction =
        0.5; ///< the fraction of the others that lie in the informed ellipse, once there is a path
    int planSteps = 100; ///< how many nodes a plan looks ahead while no path reaches the goal
    bool replans = true; ///< whether a planner that cannot rewire starts again when its path is blocked
};

struct PlannedPath {
    std::vector<State> states; ///< from about where the mover is
    bool whole = false;        ///< the path ends at the goal
    double cost = 0;           ///< its length with its penalties
};

/// An edge of a tree or a roadmap.
struct Link {
    Node from = noNode;
    Node to = noNode;
    bool isBlocked = false;

    bool operator==(const Link&) const = default;
};

class SamplingPlanner {
public:
    /// `space` must outlive this and its copies.
    SamplingPlanner(const Space& space, const PlannerOptions& options, std::uint64_t seed)
        : space_(space), options_(options), random_(seed, "sampling") {}
    virtual ~SamplingPlanner() = default;

    /// One frame's work. Its budget is a number of iterations, never a time.
    void update(const State& mover, const State& goal, std::span<const DynamicObstacle> obstacles,
                int iterations);

    const PlannedPath& path() const { return path_; }
    /// The iterations from the goal's last move until a path first reached it.
    std::optional<std::int64_t> iterationsToPath() const { return toPath_; }

    /// The nodes of the tree or the roadmap.
    virtual const NearestNeighbours& states() const = 0;
    /// The edges of the tree or the roadmap. Each keeps its place in the list until the planner starts
    /// afresh.
    virtual std::vector<Link> links() const = 0;
    /// How often the planner has dropped its tree or roadmap and started afresh.
    int freshStarts() const { return freshStarts_; }

protected:
    virtual void begin(const State& mover, bool goalMoved, std::span<const DynamicObstacle> obstacles) = 0;
    virtual void iterate() = 0;
    virtual bool reachesGoal() const = 0;
    /// Brings the path up to date.
    virtual void finish() = 0;

    /// The free move of at most a step from one state toward another.
    std::optional<State> extend(const State& from, const State& toward) const;
    /// For a planner that keeps its path: drops what the mover has passed, and returns whether the rest
    /// holds.
    bool pathHolds(const State& mover, std::span<const DynamicObstacle> obstacles);

    const Space& space_;
    PlannerOptions options_;
    RandomStream random_;
    State goal_;
    PlannedPath path_;
    std::int64_t spent_ = -1; ///< iterations since the goal moved
    int freshStarts_ = 0;

private:
    std::optional<std::int64_t> toPath_;
};

using MakePlanner = Polymorphic<SamplingPlanner> (*)(const Space&, const PlannerOptions&, std::uint64_t seed);

// Each is defined in the file of its name, and RRT* with RRT.
Polymorphic<SamplingPlanner> makeRtRrtStar(const Space& space, const PlannerOptions& options,
                                           std::uint64_t seed);
Polymorphic<SamplingPlanner> makePrm(const Space& space, const PlannerOptions& options, std::uint64_t seed);
Polymorphic<SamplingPlanner> makeRrt(const Space& space, const PlannerOptions& options, std::uint64_t seed);
Polymorphic<SamplingPlanner> makeRrtStar(const Space& space, const PlannerOptions& options,
                                         std::uint64_t seed);

} // namespace tiltlab::paths
