// Turns a learner's action into a ball's control, anew in each frame.
#pragma once

#include "core/rolling/agents/heuristics.h"
#include "core/world/learner.h"

namespace tiltlab::rolling {

class Actuator {
public:
    static Names names() { return {"stick", "stick_and_lift", "weights"}; }
    /// The numbers in an action.
    static std::size_t sizeOf(const LearnerSpec& spec) { return spec.action == "stick" ? 2 : 3; }

    explicit Actuator(const LearnerSpec& spec) {
        if (spec.action == "weights") {
            blend_.emplace(spec.settings);
        }
    }

    Control control(const Observation& obs, std::span<const double> action) {
        if (!blend_) {
            return {{action[0], action[1]}, action.size() > 2 ? action[2] : 0};
        }
        const Vec3 weights = Vec3(action.data()).cwiseMax(0).cwiseMin(1);
        if (obs.recording != nullptr) {
            for (int index = 0; const std::string_view name : {"w1", "w2", "w3"}) {
                obs.recording->log({"Weights", name, "", index}, weights[index]);
                ++index;
            }
        }
        return {blend_->pull(obs, weights)};
    }

private:
    std::optional<HeuristicBlend> blend_;
};

} // namespace tiltlab::rolling
