// A global solver finds the route, and a local solver rolls it. docs/agents.md describes both.
#include "core/rolling/navigation/pilot.h"

namespace tiltlab::rolling {
namespace {

class Navigator : public Agent {
public:
    explicit Navigator(const Briefing& briefing)
        : pilot_(briefing.course, briefing.settings, briefing.seed) {}

    Control control(const Observation& seen) override { return pilot_.control(seen); }
    std::vector<Value> metrics() const override { return pilot_.metrics(); }

private:
    Pilot pilot_;
};

} // namespace

AgentKind navigatorAgent() {
    return {{"navigator", "Plans a route over the whole stage, and its speed along it", Pilot::parameters()},
            [](const Briefing& briefing) { return std::make_unique<Navigator>(briefing); },
            Pilot::metricColumns(),
            {GivingUp::unreachable}};
}

} // namespace tiltlab::rolling
