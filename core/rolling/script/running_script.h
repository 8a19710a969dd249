// An agent's or a measure's script in one run, with a Lua state of its own. That cannot be copied, so a run
// with a script cannot be saved.
#pragma once

#include "core/rolling/script/library.h"

namespace tiltlab::rolling {

class RunningScript {
public:
    /// It shares the memory of a run's scripts with `scripts` - 1 others.
    RunningScript(const AgentContext& context, ScriptRole role, std::size_t scripts);

    /// Calls the script's function. A fault in it throws an AgentAbort that names the file and the line.
    Control call(const Observation& obs);
    void measure(Metrics& metrics) const { library_.measure(metrics); }

private:
    std::shared_ptr<const AgentFile> file_;
    Sandbox sandbox_;
    Library library_;
    bool loaded_ = false;
};

} // namespace tiltlab::rolling
