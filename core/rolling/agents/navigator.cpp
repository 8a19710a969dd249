// A global solver finds the route, and a local solver rolls it. docs/agents.md describes both.
#include "core/rolling/navigation/pilot.h"

namespace tiltlab::rolling {
namespace {

class Navigator : public Agent {
public:
    explicit Navigator(const Briefing& briefing) : pilot_(briefing.course, briefing.settings) {}

    Control control(const Observation& seen) override { return pilot_.control(seen); }

    std::vector<Value> metrics() const override {
        const std::optional<double> length = pilot_.firstLength();
        return {static_cast<double>(pilot_.plans()), length ? Value(*length) : Value()};
    }

private:
    Pilot pilot_;
};

} // namespace

AgentKind navigatorAgent() {
    return {{"navigator", "Plans a route over the whole stage, and its speed along it",
             GlobalSolver::parameters()},
            [](const Briefing& briefing) { return std::make_unique<Navigator>(briefing); },
            {{.name = "plans",
              .type = ValueType::Integer,
              .help = "How often the navigator planned a route",
              .better = Better::Lower},
             {.name = "route_length",
              .unit = "m",
              .help = "Level length of the first route that it planned",
              .better = Better::Lower}},
            {GivingUp::unreachable}};
}

} // namespace tiltlab::rolling
