// The local solver: a behaviour tree, for the ball's class, that rolls what the global solver has planned.
#pragma once

#include "core/rolling/navigation/behaviour_tree.h"
#include "core/rolling/navigation/errands.h"
#include "core/rolling/navigation/live_route.h"
#include "core/rolling/navigation/riding.h"

namespace tiltlab::rolling {

class Pilot {
public:
    /// The planner's name comes first.
    static Parameters parameters();
    static std::vector<Column> metricColumns();
    /// `course` must outlive this.
    Pilot(const Course& course, const Settings& settings, std::uint64_t seed);
    Pilot(const Pilot&) = delete;
    Pilot& operator=(const Pilot&) = delete;

    /// Call once a frame. Gives up when no goal can be reached.
    Control control(const Observation& seen);

    /// In place of `control`, for an agent that steers by itself: where the route is some way ahead of the
    /// ball.
    std::optional<Vec3> advise(const Observation& seen, double metres);
    /// In place of `control`, while something else holds the ball up: it goes on planning.
    void standBy(const Observation& seen);
    double targetSpeed() const { return targetSpeed_; }
    std::vector<Value> metrics() const;
    const GlobalSolver& solver() const { return solver_; }
    /// Whether it could roll to a place without a leap.
    bool sharesGroundWith(const Vec3& place) const;

    // These two are for a sampling planner.
    void payTolls(std::vector<paths::Hindrance> tolls) { live_->payTolls(std::move(tolls)); }
    std::span<const paths::Site> pathAhead() const { return live_->path(); }

private:
    using Status = Behaviour::Status;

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

    Behaviour growTree();
    Behaviour leapBranch();
    Behaviour getFreeBranch();

    const Leg& plannedLeg() const { return errand_.itinerary->legs[leg_]; }
    bool isLive() const { return live_ && plannedLeg().deck == 0; }
    const Leg& leg() const { return isLive() ? live_->leg() : plannedLeg(); }
    const Terrain& terrain() const { return solver_.atlas().terrain(leg().deck); }
    bool hasRoute() const { return errand_.itinerary != nullptr; }
    double longestWait() const;
    Aboard aboard() const;

    std::string tick(const Observation& seen);
    bool trackExit();
    void track();
    void planOn(bool fresh);
    void beginLeg(std::size_t index);
    void dropRoute(const char* why);
    std::optional<std::size_t> pointToHoldAt() const;

    Status plan();
    Status findFooting();
    Status catchFall();
    Status backOff(double lift);

    Status leap();
    Status waitToCross();
    Status cross();
    Status closeIn();
    Status giveWay();
    Status follow();

    GlobalSolver solver_;
    const Abilities& can_;
    Behaviour tree_;
    std::optional<LiveRoute> live_;

    const Observation* seen_ = nullptr; ///< during a tick
    Control control_;
    double targetSpeed_ = 0;

    Errand errand_;
    std::size_t leg_ = 0;
    Progress progress_;
    Setbacks setbacks_;
    int pardons_ = 0;       ///< times that the setbacks were forgotten, for want of another way
    double airborne_ = 0;   ///< seconds
    double unfooted_ = 0;   ///< seconds without a route
    double backingOff_ = 0; ///< seconds that are left of that
    Vec2 backward_ = Vec2::Zero();

    Vec3 lastFooting_ = Vec3::Zero();
    int island_ = Terrain::noIsland; ///< of the still deck, that it last planned from

    int plans_ = 0;
    std::optional<double> firstLength_;
    std::set<int> drawnIslands_;
    int lastTick_ = -1;
};

} // namespace tiltlab::rolling
