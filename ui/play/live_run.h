// One attempt that is under way: the run, what it has drawn, and the actions so far.
#pragma once

#include "core/world/world.h"

namespace tiltlab::ui {

class LiveRun {
public:
    /// It begins with the actions of `opening`.
    LiveRun(const Stage& stage, const RunSpec& spec, std::span<const ActionValues> opening)
        : run_(stage.start(spec, recording_.get())) {
        for (const ActionValues& action : opening) {
            if (!run_->hasEnded()) {
                step(action);
            }
        }
    }

    const Run& run() const { return *run_; }
    std::shared_ptr<const Recording> recording() const { return recording_; }
    const std::vector<ActionValues>& actions() const { return actions_; }

    /// Without an action, the run's agent acts.
    void step(const ActionValues& action = {}) {
        action.empty() ? run_->step() : run_->step(action);
        std::ranges::move(run_->lastActions(), std::back_inserter(actions_));
    }

private:
    std::shared_ptr<Recording> recording_ = std::make_shared<Recording>();
    std::unique_ptr<Run> run_;
    std::vector<ActionValues> actions_;
};

} // namespace tiltlab::ui
