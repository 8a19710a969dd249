// The route of a sampling planner. It is planned on in every frame, round other balls and obstacles, and its
// first stretch is made fit to roll several times a second.
#pragma once

#include "core/paths/sampler.h"
#include "core/rolling/agents/agent.h"
#include "core/rolling/navigation/global_solver.h"
#include "core/rolling/navigation/island_space.h"

#include <map>

namespace tiltlab::rolling {

class LiveRoute {
public:
    static Names plannerNames();
    static Parameters parameters();
    static std::vector<Column> metricColumns();
    /// `solver` must outlive this.
    LiveRoute(const GlobalSolver& solver, std::uint64_t seed);

    /// Without this, the Smart Map's boxes block.
    void payTolls(std::vector<paths::Hindrance> tolls) { tolls_ = std::move(tolls); }

    /// Plans on toward the end of a leg of the still deck, from the node that the ball is at. Returns whether
    /// `leg` has changed, as it does at once if it is `fresh`.
    bool update(const Observation& seen, const Leg& planned, Node at, const Setbacks& setbacks, bool fresh);

    const Leg& leg() const { return leg_; }
    std::span<const paths::Site> path() const;

    std::vector<Value> metrics() const;

private:
    struct Planner {
        std::unique_ptr<IslandSpace> space;
        std::unique_ptr<paths::Sampler> sampler;
    };

    Planner& plannerFor(int island);
    void gatherHindrances(const Observation& seen, const Setbacks& setbacks);
    void measure(const paths::Site& goal);
    void shape(const Observation& seen, const Leg& planned, const paths::Site& mover);
    void draw(Recording& recording);

    const GlobalSolver& solver_;
    std::uint64_t seed_;
    paths::Sampling sampling_;
    int iterations_;
    double obstacleRange_;
    double foresight_;

    std::map<int, Planner> planners_; ///< by island; each is kept for the whole run
    Planner* planner_ = nullptr;
    std::optional<std::vector<paths::Hindrance>> tolls_;
    std::vector<paths::Hindrance> hindrances_;
    double nearestBall_ = 0; ///< the gap to it
    Leg leg_;
    int shapedAt_ = 0;

    std::optional<Vec2> measuredGoal_;
    bool awaitsPath_ = false;
    int goals_ = 0;
    double iterationsToPaths_ = 0;
    double pathCosts_ = 0;
    Node mostNodes_ = 0;

    std::pair<const Planner*, int> drawnStart_;
    std::vector<std::pair<paths::Link, std::size_t>> drawn_; ///< with each one's number in its layer
};

} // namespace tiltlab::rolling
