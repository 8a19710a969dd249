// A script that watches the player's ball in one run, whatever its agent, and adds its own metrics.
#pragma once

#include "core/rolling/agents/agent.h"

namespace tiltlab::rolling {

class RunningScript;

class Measure {
public:
    /// `spec` holds the stage's defaults.
    Measure(const std::shared_ptr<const AgentFile>& file, const RunSpec& spec, const StageAssets& assets);
    Measure(Measure&&) noexcept;
    ~Measure();

    /// After each step. A fault in the script ends the measure, and never the run.
    void watch(const Observation& obs);
    /// Adds its metrics, or after a fault a remark.
    void report(RunResult& result) const;

private:
    std::unique_ptr<RunningScript> script_;
    std::string fault_;
};

} // namespace tiltlab::rolling
