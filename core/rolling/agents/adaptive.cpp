// The thesis's future work: seven heuristics, and a state machine that switches their weights.
#include "core/rolling/agents/later_heuristics.h"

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

struct State {
    const char* name;
    const char* shown;
    const char* when;
    Weights byDefault;
};

constexpr auto states =
    std::to_array<State>({{"cruise", "Cruise", "while cruising", {0.4, 0.65, 0.15, 0.7, 0.95, 0, 0.2}},
                          {"edge", "Near an edge", "near an edge", {0.1, 0.05, 0.15, 0.7, 0.95, 0, 0.55}},
                          {"stuck", "Stuck", "while stuck", {0.1, 0.55, 0.6, 0.7, 0.8, 0.4, 0.7}}});

Parameter weightOf(const State& state, std::size_t heuristic) {
    return {.name = fmt::format("{}.{}", state.name, heuristics.at(heuristic).name),
            .byDefault = state.byDefault.at(heuristic),
            .min = 0,
            .max = 1,
            .help = fmt::format("Weight of {}, {}", heuristics.at(heuristic).help, state.when)};
}

class Adaptive : public Agent {
public:
    explicit Adaptive(const Briefing& briefing)
        : byControl_(ProbeRing::Reference::Control, briefing.settings),
          byVelocity_(ProbeRing::Reference::Velocity, briefing.settings),
          later_(briefing) {
        for (std::size_t state = 0; state < states.size(); ++state) {
            for (std::size_t heuristic = 0; heuristic < heuristics.size(); ++heuristic) {
                weights_.at(state).at(heuristic) =
                    weightOf(states.at(state), heuristic).number(briefing.settings);
            }
        }
    }

    Control control(const Observation& seen) override {
        later_.observe(seen);
        const std::size_t state = stateOf(seen);
        if (seen.recording != nullptr) {
            seen.recording->enter("State", states.at(state).shown);
        }
        const std::array pulls{towardGoal(seen),
                               byControl_.towardMostGround(seen),
                               byVelocity_.towardMostGround(seen),
                               later_.slope(seen),
                               later_.brake(seen),
                               later_.unstick(seen),
                               later_.explore(seen)};
        return {
            std::inner_product(pulls.begin(), pulls.end(), weights_.at(state).begin(), Vec2(Vec2::Zero()))};
    }

private:
    /// It stays near an edge for a while, or it would flicker along one.
    std::size_t stateOf(const Observation& seen) {
        constexpr int linger = 10; // frames
        nearEdgeUntil_ = later_.isNearEdge(seen) ? seen.frame + linger : nearEdgeUntil_;
        if (later_.isStuck(seen)) {
            return 2;
        }
        return seen.frame < nearEdgeUntil_ ? 1 : 0;
    }

    ProbeRing byControl_;
    ProbeRing byVelocity_;
    LaterHeuristics later_;
    std::array<Weights, states.size()> weights_{};
    int nearEdgeUntil_ = 0;
};

} // namespace

AgentKind adaptiveAgent() {
    Parameters parameters;
    for (const State& state : states) {
        for (std::size_t heuristic = 0; heuristic < heuristics.size(); ++heuristic) {
            parameters.push_back(weightOf(state, heuristic));
        }
    }
    addNew(parameters, LaterHeuristics::parameters());
    addNew(parameters, ProbeRing::parameters());
    return {{"adaptive", "Seven heuristics, with weights for each of three states: cruise, edge and stuck",
             parameters},
            [](const Briefing& briefing) { return std::make_unique<Adaptive>(briefing); }};
}

} // namespace tiltlab::rolling
