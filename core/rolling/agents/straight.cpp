// The uninformed baseline.
#include "core/rolling/agents/agent.h"

namespace tiltlab::rolling {
namespace {

class Straight : public Agent {
public:
    Control control(const Observation& /*obs*/) override { return {Vec2::UnitY()}; }
};

} // namespace

AgentKind straightAgent() {
    return {{"straight", "A baseline that always tilts toward +y"},
            [](const AgentContext&) { return std::make_unique<Straight>(); }};
}

} // namespace tiltlab::rolling
