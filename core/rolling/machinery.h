// All of a stage that changes during a run: bodies on paths, switches, teleporters, jump pads and coins.
#pragma once

#include "core/rolling/stage/stage_layout.h"
#include "core/world/recording.h"

namespace tiltlab::rolling {

class BallPhysics;

/// A recording takes this many poses of the moving bodies, and as many of the other balls, which bounds its
/// memory. After that they stand still in it.
inline constexpr std::size_t mostPoses = 20'000'000;

class Machinery {
public:
    /// It adds the moving bodies to `recording`, unless that is null, and later their poses and its events.
    Machinery(const StageLayout& layout, Recording* recording);

    /// Where a body is now.
    Eigen::Isometry3d poseOf(std::size_t body) const;
    /// Where it will be, unless a switch changes that.
    Eigen::Isometry3d poseAfter(std::size_t body, double seconds) const;
    bool isOn(std::size_t toggle) const { return switches_[toggle].on; }
    bool isCollected(std::size_t coin) const { return collected_[coin]; }
    /// The same, but it records nothing.
    Machinery copy() const;
    /// The layout's bodies that move.
    const std::vector<std::size_t>& movers() const { return movers_; }
    std::int64_t coins() const { return coins_; }

    /// Lets paths and timers run.
    void advance(double seconds);
    /// Enables every path, as if all switches were on.
    void startAll() { enabled_.assign(enabled_.size(), true); }

    /// Lets a ball work what it has entered. Only the first works switches and collects coins.
    void meet(BallPhysics& physics, double radius, std::size_t ball = 0);

    /// Adds the present poses to the recording.
    void record() const;

private:
    /// A place on a path.
    struct Cursor {
        int waypoint = -1;
        double clock = 0; ///< seconds since it left the waypoint
    };

    struct SwitchState {
        bool on = false;
        bool entered = false;
        double timer = 0; ///< seconds until it springs back
    };

    /// The devices that a ball has taken, and has yet to get clear of.
    struct Taken {
        bool teleporter = false;
        bool jumpPad = false;
    };

    void advance(Cursor& cursor, double seconds) const;
    Eigen::Isometry3d poseAt(const Cursor& slide, const Cursor& turn) const;
    double shareOf(const Cursor& cursor) const;
    void setSwitch(std::size_t index, bool on);
    void meetSwitches(const Vec3& ball, double radius);
    void meetCoins(const Vec3& ball, double radius);
    void note(const char* event) const;

    const StageLayout& layout_;
    Recording* recording_;
    std::vector<std::size_t> movers_;
    std::vector<std::array<Cursor, 2>> cursors_; ///< of each body's slide and turn
    std::vector<bool> enabled_;                  ///< for each waypoint
    std::vector<SwitchState> switches_;
    std::vector<bool> collected_;
    std::int64_t coins_ = 0;
    std::vector<Taken> taken_;    ///< by each ball
    std::size_t firstMotion_ = 0; ///< of the movers', in the recording
};

/// How long a body takes to go round its paths once, but at most two minutes.
double roundSeconds(const StageLayout& layout, const Body& body);

/// Whether a switch starts and stops a body.
bool works(const StageLayout& layout, const Switch& toggle, const Body& body);

/// The stage without a run: the ball rests at the start while every moving body goes round its path once.
Recording previewOf(const StageLayout& layout);

} // namespace tiltlab::rolling
