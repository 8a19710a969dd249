// The informed baseline. The thesis describes it in words only; this formula is Tiltlab's reading of them.
#include "core/rolling/agents/heuristics.h"

namespace tiltlab::rolling {
namespace {

const Parameter caution{.name = "caution",
                        .byDefault = 0.25,
                        .min = 0,
                        .max = 1,
                        .help = "Weight of the goal while there is no ground ahead"};

class FineControl : public Agent {
public:
    explicit FineControl(const Settings& settings)
        : caution_(caution.number(settings)), ring_(ProbeRing::Reference::Control, settings) {}

    Control control(const Observation& obs) override {
        const Vec2 h1 = towardGoal(obs);
        const Vec2 h2 = ring_.towardMostGround(obs);
        return {(ring_.groundAhead() ? 1 : caution_) * h1 + h2};
    }

private:
    double caution_;
    ProbeRing ring_;
};

} // namespace

AgentKind fineControlAgent() {
    Parameters parameters{caution};
    addNew(parameters, ProbeRing::parameters());
    return {{"fine_control", "A baseline that seeks the goal less when there is no ground ahead", parameters},
            [](const AgentContext& context) { return std::make_unique<FineControl>(context.settings()); }};
}

} // namespace tiltlab::rolling
