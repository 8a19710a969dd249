// A global solver finds the route, and a local solver rolls it. docs/agents.md describes both.
#include "core/rolling/agents/agent.h"
#include "core/rolling/navigation/local_controller.h"

namespace tiltlab::rolling {
namespace {

class Navigator : public Agent {
public:
    explicit Navigator(const AgentContext& context)
        : controller_(context.assets, context.sharedSettings, context.seed) {}

    Control control(const Observation& obs) override { return controller_.control(obs); }
    void measure(Metrics& metrics) const override { controller_.measure(metrics); }

private:
    LocalController controller_;
};

} // namespace

AgentKind navigatorAgent() {
    return {{"navigator", "Plans a route over the whole stage, and its speed along it",
             LocalController::parameters()},
            [](const AgentContext& context) { return std::make_unique<Navigator>(context); },
            LocalController::metricColumns(),
            {outcome::unreachable}};
}

} // namespace tiltlab::rolling
