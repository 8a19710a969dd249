#include "core/rolling/search/rehearsal.h"

#include "core/base/cancellation.h"
#include "core/rolling/tasks/task_kinds.h"

namespace tiltlab::rolling {

void Rehearsal::begin() {
    if (!simulation_) {
        simulation_ = std::make_unique<Simulation>(run_.assets(), spec_, balls_, taskKinds());
        controls_.resize(balls_.size());
    }
    simulation_->restore(run_.save());
    simulation_->dropNoiseAndTracks();
    simulation_->setMaxFrames(run_.maxFrames());
    agents_.assign(balls_.size(), {});
    for (std::size_t ball = player + 1; ball < balls_.size(); ++ball) {
        if (agentsOfRun_[ball].isCopyable()) {
            agents_[ball] = agentsOfRun_[ball];
        }
    }
}

void Rehearsal::step(const Control& control) {
    cancellationPoint();
    ++framesSimulated_;
    controls_[player] = control;
    try {
        askOtherBalls(*simulation_, agents_, controls_);
        simulation_->step(controls_);
    } catch (const AgentAbort& reason) {
        simulation_->abort(reason);
    }
}

void Rehearsal::restore(const Moment& moment) {
    simulation_->restore(moment.simulation);
    agents_ = moment.agents;
}

std::uint64_t Rehearsal::setup() const {
    const std::optional<NeverballRules>& rules = simulation_->scene().neverball();
    std::uint64_t hash = rules ? rules->size() + 1 : 1;
    for (std::size_t toggle = 0; toggle < run_.assets().layout.switches.size(); ++toggle) {
        hash = 3 * hash + (stageState().isOn(toggle) ? 1 : 0);
    }
    return hash;
}

Column simulatedFramesMetric() {
    return {.name = "simulated_frames",
            .type = ValueType::Integer,
            .help = "Frames that the agent simulated in order to look ahead",
            .better = Better::Lower};
}

} // namespace tiltlab::rolling
