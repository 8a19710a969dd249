#include "core/rolling/script/script_agent.h"

#include "core/base/random.h"
#include "core/rolling/script/running_script.h"
#include "core/rolling/script/script_file.h"

#include <utility>

namespace tiltlab::rolling {
namespace {

/// The player's ball counts whatever drives it, so that the others' shares do not depend on it.
std::size_t scriptsOn(const StageLayout& layout) {
    std::size_t count = 1;
    for (const OtherBalls& group : layout.otherBalls) {
        count += group.file ? group.starts.size() : 0;
    }
    return count;
}

class Script : public Agent {
public:
    explicit Script(const AgentContext& context)
        : script_(context, ScriptRole::Agent, scriptsOn(context.assets.layout)) {}

    Control control(const Observation& obs) override { return script_.call(obs); }
    void measure(Metrics& metrics) const override { script_.measure(metrics); }

private:
    RunningScript script_;
};

} // namespace

AgentKind scriptAgent() {
    return {{"script", "Your own agent, as a Lua file", scriptParameters(), ".lua"},
            [](const AgentContext& context) { return std::make_unique<Script>(context); },
            {},
            {AgentAbort::error},
            [](const std::string& name, const std::string& text) {
                return loadScript(name, text, ScriptRole::Agent);
            }};
}

} // namespace tiltlab::rolling
