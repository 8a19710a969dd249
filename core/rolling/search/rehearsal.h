// A private copy of a run, in which its player's agent tries controls out.
#pragma once

#include "core/rolling/agents/other_agents.h"

namespace tiltlab::rolling {

/// It gives exactly what the run would, but that it has no noise, and that balls with a Lua agent roll
/// freely. It costs nothing until it is first begun.
class Rehearsal {
public:
    struct Moment {
        Simulation::Snapshot simulation;
        Agents agents;
    };

    /// All are the run's own, and must outlive this.
    Rehearsal(const Simulation& run, const Agents& agents, const RunSpec& spec,
              std::span<const BallSetup> balls)
        : run_(run), agentsOfRun_(agents), spec_(spec), balls_(balls) {}

    /// Goes to the run's present moment, with the run's limit on frames.
    void begin();
    void setMaxFrames(int frames) { simulation_->setMaxFrames(frames); }
    /// It must not have ended. This is a cancellation point.
    void step(const Control& control);
    Moment save() const { return {simulation_->save(), agents_}; }
    void restore(const Moment& moment);

    const Simulation& simulation() const { return *simulation_; }
    const BallState& ball() const { return simulation_->scene().ball(); }
    const StageState& stageState() const { return simulation_->scene().stageState(); }
    int frame() const { return simulation_->frame(); }
    bool hasEnded() const { return simulation_->ending().has_value(); }
    bool hasWon() const { return hasEnded() && simulation_->ending()->success; }
    /// A hash of the switches that are on, and of the ball's size.
    std::uint64_t setup() const;
    /// The value of the coins that it holds, up to what the goal asks for.
    std::int64_t coins() const { return std::min(stageState().coins(), simulation_->requiredCoins()); }

    /// All that it has ever simulated.
    std::int64_t framesSimulated() const { return framesSimulated_; }

private:
    const Simulation& run_;
    const Agents& agentsOfRun_;
    const RunSpec& spec_;
    std::span<const BallSetup> balls_;
    std::unique_ptr<Simulation> simulation_;
    Agents agents_;
    std::vector<Control> controls_;
    std::int64_t framesSimulated_ = 0;
};

/// The metric `simulated_frames`, of an agent that rehearses.
Column simulatedFramesMetric();

} // namespace tiltlab::rolling
