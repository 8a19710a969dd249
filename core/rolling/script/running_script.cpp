#include "core/rolling/script/running_script.h"

#include "core/base/random.h"

#include <utility>

namespace tiltlab::rolling {

RunningScript::RunningScript(const AgentContext& context, ScriptRole role, std::size_t scripts)
    : file_(context.file),
      sandbox_(RandomStream(context.seed, "script")(), scripts, context.assets.layout.simulationVersion),
      library_(sandbox_, role, &context) {}

Control RunningScript::call(const Observation& obs) {
    try {
        if (!std::exchange(loaded_, true)) {
            library_.load(file_->text);
        }
        return library_.call(obs);
    } catch (const ScriptError& error) {
        throw AgentAbort(AgentAbort::error,
                         located({Path(file_->name).filename().string(), error.line}, error.what()));
    }
}

} // namespace tiltlab::rolling
