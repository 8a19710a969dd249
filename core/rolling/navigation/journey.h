// A ball's itinerary in a run: how far along it the ball has got, what it waits for, and what has gone wrong.
#pragma once

#include "core/rolling/navigation/errands.h"
#include "core/rolling/navigation/live_route.h"
#include "core/rolling/navigation/riding.h"

namespace tiltlab::rolling {

class Journey {
public:
    /// How far it has got on the present leg.
    struct Progress {
        std::size_t point = 0;
        Node node = noNode;
        double furthest = 0;
        double stalled = 0; ///< seconds without getting further
        double astray = 0;  ///< seconds on ground away from the route
        double waited = 0;
        std::optional<std::size_t> holdAt; ///< the point before which a moving body is let by
        bool arrived = false;              ///< at rest at its end
        std::optional<Leaper> leaper;
        std::optional<double> crossingFor; ///< seconds
    };

    static std::vector<Column> metricColumns();
    /// `solver` must outlive this.
    Journey(const GlobalSolver& solver, std::uint64_t seed);

    /// Returns whether there is a way from `start`.
    bool plan(const Observation& seen, Spot start);
    bool hasBegun() const { return plans_ > 0; }
    bool hasRoute() const { return errand_.itinerary != nullptr; }
    /// A safe place near where the ball last rolled on its route.
    const Vec3& lastFooting() const { return lastFooting_; }
    /// Whether the ball could roll to a place without a leap.
    bool sharesGroundWith(const Vec3& place) const;
    /// The time so far does not count toward being stuck.
    void excuseStall() { progress_.stalled = 0; }
    std::vector<Value> metrics() const;

    // These two are for a sampling planner.
    void payTolls(std::vector<paths::Hindrance> tolls) { live_->payTolls(std::move(tolls)); }
    std::span<const paths::Site> pathAhead() const { return live_->path(); }

    // The rest need a route.
    const Errand& errand() const { return errand_; }
    const Leg& leg() const { return isLive() ? live_->leg() : plannedLeg(); }
    const Terrain& terrain() const { return solver_.atlas().terrain(leg().deck); }
    const Progress& progress() const { return progress_; }
    Aboard aboard(const Observation& seen) const;

    /// Call once a frame. Brings the progress up to date, and drops a route that no longer holds. If that is
    /// because the ball is stuck, it returns the way to back off.
    std::optional<Vec2> track(const Observation& seen);
    /// While the progress has a leaper.
    Control steerLeap(const BallState& ball) { return progress_.leaper->control(ball); }
    /// At a crossing: whether the ball has set off, or can now.
    bool mayCross(const Observation& seen);
    /// Counts a frame of waiting there, and in the end drops the route.
    void waitToCross(const Observation& seen);
    /// Whether a moving body is to be let by, at the progress's `holdAt`.
    bool mustHold(const Observation& seen);

private:
    static constexpr int framesBetweenLooks = 4;

    const Leg& plannedLeg() const { return errand_.itinerary->legs[leg_]; }
    bool isLive() const { return live_ && plannedLeg().deck == 0; }
    double longestWait(const Observation& seen) const;
    std::optional<std::size_t> pointToHoldAt(const Observation& seen) const;

    void drawPlan(Recording& recording);
    void beginLeg(const Observation& seen, std::size_t index);
    void planOn(const Observation& seen, bool fresh);
    void dropRoute(const Observation& seen, const char* why);
    bool trackExit(const Observation& seen);

    const GlobalSolver& solver_;
    const Abilities& can_;
    std::optional<LiveRoute> live_;

    Errand errand_;
    std::size_t leg_ = 0;
    Progress progress_;
    Setbacks setbacks_;
    int pardons_ = 0; ///< times that the setbacks were forgotten, for want of another way
    Vec3 lastFooting_ = Vec3::Zero();
    int island_ = Terrain::noIsland; ///< of the still deck, that it last planned from

    int plans_ = 0;
    std::optional<double> firstLength_;
    std::set<int> drawnIslands_;
};

} // namespace tiltlab::rolling
