// Finds a whole way to a goal, ready to be rolled, with the planner that the settings name.
#pragma once

#include "core/base/parameter.h"
#include "core/rolling/navigation/legs.h"

namespace tiltlab::rolling {

struct Itinerary {
    std::vector<Leg> legs; ///< none where there is no way

    double length() const;
};

/// What a ball has learnt in its run.
struct Setbacks {
    std::vector<Vec3> stuckAt;
    std::set<Spot> failedExits; ///< by where they lead
};

class GlobalSolver {
public:
    enum class Planner : std::uint8_t { Grid, Navmesh, Corners, Waypoints, RtRrtStar, Prm, Rrt, RrtStar };

    /// Those that decide where a route leads.
    static Parameters wayParameters();
    /// With those of its speeds.
    static Parameters parameters();
    /// `course` must outlive this.
    GlobalSolver(const Course& course, const Settings& settings);

    const Course& course() const { return course_; }
    const Settings& settings() const { return settings_; }
    const Abilities& can() const { return can_; }
    const Atlas& atlas() const { return *atlas_; }
    Planner planner() const { return planner_; }
    double clearance() const { return clearance_; }
    /// Whether it leaves the way over still ground to a LiveRoute.
    bool samples() const { return planner_ >= Planner::RtRrtStar; }
    /// What a route keeps from rims where it can.
    double room() const;
    /// Gives a leg's route its speeds, at most `limit`, and marks where moving bodies sweep it.
    void pace(Leg& leg, double limit = std::numeric_limits<double>::infinity()) const;

    /// To whichever of the zones is cheapest to reach.
    std::shared_ptr<const Itinerary> plan(Spot start, std::span<const Zone> goals,
                                          const Setbacks& setbacks) const;

private:
    Itinerary make(Spot start, std::span<const Zone> goals, const Setbacks& setbacks) const;
    std::vector<Node> wayOver(const Leg& leg, const Tolls& tolls) const;
    void markHazards(Leg& leg) const;

    const Course& course_;
    Settings settings_;
    Abilities can_;
    Planner planner_;
    double clearance_;
    std::shared_ptr<const Atlas> atlas_;
    std::string trialKey_;
    std::string planKey_;
};

} // namespace tiltlab::rolling
