// Draws a simulation into a recording as it goes, or a stage without a run.
#pragma once

#include "core/rolling/simulation/simulation.h"

namespace tiltlab::rolling {

/// A recording takes this many poses of the moving bodies, and as many of the other balls, which bounds its
/// memory. After that they stand still in it.
inline constexpr std::size_t mostPoses = 20'000'000;

/// Where each thing that moves is among a recording's motions. A preview has the same ones as a run, so that
/// a view can show one in place of the other.
struct MotionIndex {
    /// Adds a motion without poses for the player, each moving body, each other ball and each box.
    MotionIndex(const StageLayout& layout, double playersRadius, Recording& recording);

    /// Adds a pose to each moving body's motion, unless the recording has no more room.
    void recordMovers(const StageState& state, Recording& recording) const;

    std::vector<std::size_t> movers; ///< in the order of StageState::movers
    std::vector<std::size_t> balls;  ///< by their numbers
    std::vector<std::size_t> boxes;  ///< in the order of Simulation::boxes
};

class Recorder : public Observer {
public:
    /// Starts `recording` anew, with the stage and all that moves.
    Recorder(const StageAssets& assets, const Settings& settings, Recording& recording);

    void steered(const Simulation& simulation, const Control& control) override;
    void frameEnded(const Simulation& simulation) override;
    void happened(std::string_view event) override;
    void coinCollected(std::size_t coin) override;
    void sizeItemTaken(std::size_t item) override;
    void ballEntered(std::size_t ball) override;
    void ballLeft(std::size_t ball, const Pose& pose) override;

private:
    void recordPoses(const Simulation& simulation);
    void noteFlight(const BallState& ball);

    Recording& recording_;
    MotionIndex motions_;
    std::vector<std::size_t> coins_;     ///< where each is in the recording's scene
    std::vector<std::size_t> sizeItems_; ///< likewise, under the rules that have them
    int frame_ = 0;                      ///< the one that is being made
    int lastOnGround_ = 0;               ///< a frame
    bool wasFlying_ = false;
};

/// The stage without a run: the ball rests at the start while every moving body goes round its path once.
Recording previewOf(const StageLayout& layout);

} // namespace tiltlab::rolling
