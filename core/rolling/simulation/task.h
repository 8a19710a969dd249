// A game that a stage adds to reaching its goal, such as a patrol. The simulation knows only this interface.
#pragma once

#include "core/base/polymorphic.h"
#include "core/rolling/simulation/ball.h"
#include "core/rolling/simulation/run_metrics.h"
#include "core/rolling/simulation/stage_assets.h"

#include <functional>

namespace tiltlab::rolling {

class Simulation;

/// A task's state in one run. It is saved by its copy constructor, so it keeps no pointer into the
/// simulation.
class Task {
public:
    virtual ~Task() = default;

    /// Called after each step of the physics, and once before the first.
    virtual void advance(Simulation& simulation) = 0;

    /// Whether the player could begin this now.
    virtual bool allows(const Interaction& /*interaction*/) const { return false; }
    /// Begins an interaction that the task allows.
    virtual void begin(const Interaction& /*interaction*/, Simulation& /*simulation*/) {}

    /// Where the player is to go now, in place of the stage's goals.
    virtual std::optional<Vec3> goal() const { return std::nullopt; }
    /// How the task ends the run in this frame, if it does.
    virtual std::optional<Ending> ending() const { return std::nullopt; }
    /// How the run ends when its time is up, if that is no time-out.
    virtual std::optional<Ending> endingAtTimeLimit() const { return std::nullopt; }

    /// Adds the values of the metrics that its kind declares.
    virtual void measure(Metrics& metrics) const = 0;
    /// Draws the frame that has just ended.
    virtual void draw(const Simulation& simulation, Recording& recording) const = 0;
};

struct TaskKind {
    /// Whether a stage has this task.
    bool (*isOn)(const StageLayout&);
    /// The parameters that the task adds on a stage that has it.
    Parameters (*parameters)(const StageLayout&);
    /// Adds the task's metrics and outcomes, and may change the ranking.
    void (*declare)(ResultColumns&);
    /// The simulation has its balls, and has yet to reach frame 0.
    Polymorphic<Task> (*make)(Simulation&, const RunSpec&);
};

} // namespace tiltlab::rolling
