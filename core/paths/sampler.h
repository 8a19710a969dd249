// A planner that finds its way by sampling, a few iterations at a time, while its mover and its goal move.
#pragma once

#include "core/paths/space.h"

namespace tiltlab::paths {

struct Sampling {
    double step = 3;        ///< the longest move
    double spacing = 0.7;   ///< a node is added where none is this near,
    int mostNeighbours = 5; ///< or where fewer than these are within the radius of rewiring
    Node mostNodes = 5000;
    double lineShare = 0.1;    ///< of the samples, those toward the goal
    double ellipseShare = 0.5; ///< of the others, once there is a path
    int planSteps = 100;       ///< how far a plan looks ahead while no path reaches the goal
    bool replans = true;       ///< whether a planner that cannot rewire starts again when its path is blocked
};

struct Path {
    std::vector<Site> sites; ///< from about where the mover is
    bool whole = false;      ///< it ends at the goal
    double cost = 0;
};

struct Link {
    Node from = noNode;
    Node to = noNode;
    bool isBlocked = false;

    bool operator==(const Link&) const = default;
};

class Sampler {
public:
    /// `space` must outlive this.
    Sampler(const Space& space, const Sampling& sampling, std::uint64_t seed)
        : space_(space), sampling_(sampling), random_(seed, "sampling") {}
    virtual ~Sampler() = default;

    /// One frame's work. Its budget is a number of iterations, never a time.
    void update(const Site& mover, const Site& goal, std::span<const Hindrance> hindrances, int iterations);

    const Path& path() const { return path_; }
    /// How many it took from the goal's last move until something reached it.
    std::optional<std::int64_t> iterationsToPath() const { return toPath_; }

    virtual const SiteGrid& sites() const = 0;
    /// They keep their places in the list until it starts afresh.
    virtual std::vector<Link> links() const = 0;
    /// How often it has.
    int freshStarts() const { return freshStarts_; }

protected:
    virtual void begin(const Site& mover, bool goalMoved, std::span<const Hindrance> hindrances) = 0;
    virtual void iterate() = 0;
    virtual bool reachesGoal() const = 0;
    /// Brings the path up to date.
    virtual void finish() = 0;

    /// The free move of at most a step from one site toward another.
    std::optional<Site> extend(const Site& from, const Site& toward) const;
    /// For a planner that keeps its path: drops what the mover has passed, and returns whether the rest
    /// holds.
    bool pathHolds(const Site& mover, std::span<const Hindrance> hindrances);

    const Space& space_;
    Sampling sampling_;
    RandomStream random_;
    Site goal_;
    Path path_;
    std::int64_t spent_ = -1; ///< iterations since the goal moved
    int freshStarts_ = 0;

private:
    std::optional<std::int64_t> toPath_;
};

// Each is defined in the file of its name, and RRT* with RRT.
std::unique_ptr<Sampler> makeRtRrtStar(const Space& space, const Sampling& sampling, std::uint64_t seed);
std::unique_ptr<Sampler> makePrm(const Space& space, const Sampling& sampling, std::uint64_t seed);
std::unique_ptr<Sampler> makeRrt(const Space& space, const Sampling& sampling, std::uint64_t seed);
std::unique_ptr<Sampler> makeRrtStar(const Space& space, const Sampling& sampling, std::uint64_t seed);

} // namespace tiltlab::paths
