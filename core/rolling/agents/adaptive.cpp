// The thesis's future work: seven heuristics, and a state machine that switches their weights.
#include "core/rolling/agents/adaptive_heuristics.h"

#include <fmt/core.h>

#include <numeric>

namespace tiltlab::rolling {
namespace {

struct Heuristic {
    const char* name;
    const char* help;
};

constexpr auto heuristics = std::to_array<Heuristic>({{"w1", "H1, toward the goal"},
                                                      {"w2", "H2, toward most ground by the control"},
                                                      {"w3", "H3, toward most ground by the velocity"},
                                                      {"slope", "the pull uphill"},
                                                      {"brake", "braking before edges and walls"},
                                                      {"unstick", "the way out"},
                                                      {"explore", "leaving places already visited"}});

using Weights = std::array<double, heuristics.size()>;

struct AdaptiveState {
    const char* name;
    const char* shown;
    const char* when;
    Weights byDefault;
};

constexpr auto states = std::to_array<AdaptiveState>(
    {{"cruise", "Cruise", "while cruising", {0.4, 0.65, 0.15, 0.7, 0.95, 0, 0.2}},
     {"edge", "Near an edge", "near an edge", {0.1, 0.05, 0.15, 0.7, 0.95, 0, 0.55}},
     {"stuck", "Stuck", "while stuck", {0.1, 0.55, 0.6, 0.7, 0.8, 0.4, 0.7}}});

Parameter weightParameter(const AdaptiveState& state, std::size_t heuristic) {
    return {.name = fmt::format("{}.{}", state.name, heuristics.at(heuristic).name),
            .byDefault = state.byDefault.at(heuristic),
            .min = 0,
            .max = 1,
            .help = fmt::format("Weight of {}, {}", heuristics.at(heuristic).help, state.when)};
}

class Adaptive : public Agent {
public:
    explicit Adaptive(const AgentContext& context)
        : byControl_(ProbeRing::Reference::Control, context.settings()),
          byVelocity_(ProbeRing::Reference::Velocity, context.settings()),
          params_(context.settings()),
          edges_(context.settings()),
          unstick_(context),
          explore_(context.settings()) {
        for (std::size_t state = 0; state < states.size(); ++state) {
            for (std::size_t heuristic = 0; heuristic < heuristics.size(); ++heuristic) {
                weights_.at(state).at(heuristic) =
                    weightParameter(states.at(state), heuristic).number(context.settings());
            }
        }
    }

    Control control(const Observation& obs) override {
        unstick_.observe(obs);
        explore_.observe(obs);
        const std::size_t state = stateOf(obs);
        if (obs.recording != nullptr) {
            obs.recording->enter("State", states.at(state).shown);
        }
        const std::array pulls{
            towardGoal(obs),         byControl_.towardMostGround(obs), byVelocity_.towardMostGround(obs),
            slopePull(obs, params_), brakePull(obs, params_),          unstick_.pull(obs),
            explore_.pull(obs)};
        return {
            std::inner_product(pulls.begin(), pulls.end(), weights_.at(state).begin(), Vec2(Vec2::Zero()))};
    }

private:
    /// It stays near an edge for a while, or it would flicker along one.
    std::size_t stateOf(const Observation& obs) {
        constexpr int linger = 10; // frames
        nearEdgeUntil_ = edges_.isNearEdge(obs) ? obs.frame + linger : nearEdgeUntil_;
        if (unstick_.isStuck(obs)) {
            return 2;
        }
        return obs.frame < nearEdgeUntil_ ? 1 : 0;
    }

    ProbeRing byControl_;
    ProbeRing byVelocity_;
    BallParams params_;
    EdgeSensor edges_;
    UnstickHeuristic unstick_;
    ExploreHeuristic explore_;
    std::array<Weights, states.size()> weights_{};
    int nearEdgeUntil_ = 0;
};

} // namespace

AgentKind adaptiveAgent() {
    Parameters parameters;
    for (const AdaptiveState& state : states) {
        for (std::size_t heuristic = 0; heuristic < heuristics.size(); ++heuristic) {
            parameters.push_back(weightParameter(state, heuristic));
        }
    }
    addNew(parameters, adaptiveHeuristicParameters());
    addNew(parameters, ProbeRing::parameters());
    return {{"adaptive", "Seven heuristics, with weights for each of three states: cruise, edge and stuck",
             parameters},
            [](const AgentContext& context) { return std::make_unique<Adaptive>(context); }};
}

} // namespace tiltlab::rolling
