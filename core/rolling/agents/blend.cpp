// The weight study's agent: a weighted sum of the three heuristics.
#include "core/rolling/agents/heuristics.h"

namespace tiltlab::rolling {
namespace {

const Parameter w1{.name = "w1",
                   .byDefault = 1.0,
                   .min = 0,
                   .max = 1,
                   .help = "Weight of H1: toward the goal",
                   .title = "Goal weight $w_1$"};
const Parameter w2{.name = "w2",
                   .byDefault = 0.0,
                   .min = 0,
                   .max = 1,
                   .help = "Weight of H2: toward most ground, seen along the last control",
                   .title = "Ground-by-control weight $w_2$"};
const Parameter w3{.name = "w3",
                   .byDefault = 0.0,
                   .min = 0,
                   .max = 1,
                   .help = "Weight of H3: toward most ground, seen along the velocity",
                   .title = "Ground-by-velocity weight $w_3$"};

class Blend : public Agent {
public:
    explicit Blend(const Settings& settings)
        : weights_(w1.number(settings), w2.number(settings), w3.number(settings)), blend_(settings) {}

    Control control(const Observation& obs) override { return {blend_.pull(obs, weights_)}; }

private:
    Vec3 weights_;
    HeuristicBlend blend_;
};

} // namespace

AgentKind blendAgent() {
    Parameters parameters{w1, w2, w3};
    addNew(parameters, ProbeRing::parameters());
    return {{"blend", "A weighted sum of three heuristics: one seeks the goal, two seek ground", parameters},
            [](const AgentContext& context) { return std::make_unique<Blend>(context.settings()); }};
}

} // namespace tiltlab::rolling
