// The local solver: a behaviour tree, for the ball's class, that rolls what the global solver has planned.
#pragma once

#include "core/rolling/navigation/behaviour_tree.h"
#include "core/rolling/navigation/journey.h"

namespace tiltlab::rolling {

class Pilot {
public:
    /// The planner's name comes first.
    static Parameters parameters();
    static std::vector<Column> metricColumns() { return Journey::metricColumns(); }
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
    std::vector<Value> metrics() const { return journey_.metrics(); }
    const GlobalSolver& solver() const { return solver_; }
    /// Whether it could roll to a place without a leap.
    bool sharesGroundWith(const Vec3& place) const { return journey_.sharesGroundWith(place); }

    // These two are for a sampling planner.
    void payTolls(std::vector<paths::Hindrance> tolls) { journey_.payTolls(std::move(tolls)); }
    std::span<const paths::Site> pathAhead() const { return journey_.pathAhead(); }

private:
    using Status = Behaviour::Status;

    Behaviour growTree();
    Behaviour leapBranch();
    Behaviour getFreeBranch();

    const Leg& leg() const { return journey_.leg(); }
    const Journey::Progress& progress() const { return journey_.progress(); }
    std::string tick(const Observation& seen);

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
    Journey journey_;
    Behaviour tree_;

    const Observation* seen_ = nullptr; ///< during a tick
    Control control_;
    double targetSpeed_ = 0;

    double airborne_ = 0;   ///< seconds
    double unfooted_ = 0;   ///< seconds without a route
    double backingOff_ = 0; ///< seconds that are left of rolling `backward_`
    Vec2 backward_ = Vec2::Zero();
    int lastTick_ = -1;
};

} // namespace tiltlab::rolling
