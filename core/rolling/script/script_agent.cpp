#include "core/rolling/script/script_agent.h"

#include "core/base/random.h"
#include "core/rolling/script/library.h"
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

/// A Lua state cannot be copied, so a run with a script cannot be saved.
class Script : public Agent {
public:
    explicit Script(const AgentContext& context)
        : file_(context.file),
          sandbox_(RandomStream(context.seed, "script")(), scriptsOn(context.assets.layout),
                   context.assets.layout.simulationVersion),
          library_(sandbox_, &context) {}

    Control control(const Observation& seen) override {
        try {
            if (!std::exchange(loaded_, true)) {
                library_.load(file_->text);
            }
            return library_.control(seen);
        } catch (const ScriptError& error) {
            throw AgentAbort(AgentAbort::error,
                             located({Path(file_->name).filename().string(), error.line}, error.what()));
        }
    }

private:
    std::shared_ptr<const AgentFile> file_;
    Sandbox sandbox_;
    Library library_;
    bool loaded_ = false;
};

} // namespace

AgentKind scriptAgent() {
    return {{"script", "Your own agent, as a Lua file", scriptParameters(), ".lua"},
            [](const AgentContext& context) { return std::make_unique<Script>(context); },
            {},
            {AgentAbort::error},
            loadScript};
}

} // namespace tiltlab::rolling
