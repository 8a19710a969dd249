// All of a stage that changes during a run: bodies on paths, switches, teleporters, jump pads and coins.
#pragma once

#include "core/rolling/simulation/ball.h"
#include "core/rolling/simulation/observer.h"
#include "core/rolling/stage/stage_layout.h"

namespace tiltlab::rolling {

/// What a ball has run into, and must answer to.
struct Meeting {
    std::optional<Vec3> launch; ///< a jump pad's velocity
    std::optional<Vec3> exit;   ///< where a teleporter puts it
    int growth = 0;             ///< of a size item
};

/// A plain value: a copy goes on by itself, which is how agents foresee moving bodies.
class StageState {
public:
    /// At the start. `layout` must outlive this.
    explicit StageState(const StageLayout& layout);

    /// Where one of the layout's bodies is now.
    Eigen::Isometry3d poseOf(std::size_t body) const;
    /// The same in single precision, as the physics takes it.
    Pose physicalPoseOf(std::size_t body) const;
    /// Where a body will be, unless a switch changes that.
    Eigen::Isometry3d poseAfter(std::size_t body, double seconds) const;
    bool isOn(std::size_t toggle) const { return switches_[toggle].on; }
    /// Until a switch springs back; 0 if it is not going to.
    double secondsLeft(std::size_t toggle) const { return switches_[toggle].timer; }
    /// The keyframe that a body has last left, on its slide or else its turn, and the seconds since.
    std::pair<int, double> phaseOf(std::size_t body) const {
        const Cursor& cursor = cursors_[body][cursors_[body][0].keyframe < 0 ? 1 : 0];
        return {cursor.keyframe, cursor.clock};
    }
    bool isCollected(std::size_t coin) const { return collected_[coin]; }
    /// The numbers of the layout's bodies that move.
    const std::vector<std::size_t>& movers() const { return movers_; }
    /// Those among them that may have moved in the last `advance`, or stopped in it. All others rest.
    const std::vector<std::size_t>& awakeMovers() const { return awake_; }
    /// The value of the coins that have been collected.
    std::int64_t coins() const { return coins_; }

    /// Lets paths and timers run.
    void advance(double seconds, Observer& observer = Observer::none());
    /// Enables every path, as if all switches were on.
    void startAll();

    /// Lets a ball work what it has entered. Only the first ball works switches and collects coins.
    Meeting meet(const Vec3& position, const BallParams& params, std::size_t ball, Observer& observer);

private:
    /// A place on a path.
    struct Cursor {
        int keyframe = -1;
        double clock = 0; ///< seconds since the body left the keyframe
    };

    struct SwitchState {
        bool on = false;
        bool entered = false;
        double timer = 0; ///< seconds until the switch springs back
    };

    /// The devices that a ball has taken, and has yet to get clear of.
    struct Taken {
        bool teleporter = false;
        bool jumpPad = false;
    };

    void advance(Cursor& cursor, double seconds) const;
    Eigen::Isometry3d poseAt(const Cursor& slide, const Cursor& turn) const;
    Vec3 placeAt(const Cursor& slide) const;
    double fractionOf(const Cursor& cursor) const;
    void advanceAll(double seconds, double slack, Observer& observer);
    void setSwitch(std::size_t index, bool on);
    bool isUnderWay(std::size_t body) const;
    void wakeMovers();
    void findNearSwitches(const Vec2& ball);
    void meetSwitches(const Vec3& ball, double radius, Observer& observer);
    int meetItems(const Vec3& ball, const BallParams& params, Observer& observer);

    const StageLayout* layout_;
    std::vector<std::size_t> movers_;
    std::vector<std::size_t> awake_;
    std::vector<std::uint8_t> idle_; ///< by body: the calls of `advance` since it was last under way
    std::vector<std::array<Cursor, 2>> cursors_; ///< of each body's slide and turn
    std::vector<bool> enabled_;                  ///< for each keyframe
    std::vector<SwitchState> switches_;
    std::vector<std::size_t> timed_;        ///< the switches whose timers run, ascending
    std::vector<std::size_t> nearSwitches_; ///< those that can matter while the ball is near `lookedFrom_`
    Vec2 lookedFrom_ = Vec2::Constant(Bounds::far);
    std::vector<bool> collected_; ///< the coins, and then the size items
    std::int64_t coins_ = 0;
    std::vector<Taken> taken_; ///< by each ball
};

/// How long a body takes to go round its paths once, but at most two minutes.
double cycleSeconds(const StageLayout& layout, const Body& body);

/// Bounds on all that a body, with these of its own, can pass through.
Eigen::AlignedBox3d rangeOf(const StageLayout& layout, const Body& body, const Eigen::AlignedBox3d& own);
/// Whether a switch starts and stops a body.
bool works(const StageLayout& layout, const Switch& toggle, const Body& body);

} // namespace tiltlab::rolling
