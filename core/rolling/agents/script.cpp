// An agent that a user has written in Lua.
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

class Script : public Agent {
public:
    explicit Script(const Briefing& briefing)
        : file_(briefing.file),
          sandbox_(RandomStream(briefing.seed, "script")(), scriptsOn(briefing.course.layout)),
          library_(sandbox_, &briefing) {}

    Control control(const Observation& seen) override {
        try {
            if (!std::exchange(loaded_, true)) {
                library_.load(file_->text);
            }
            return library_.control(seen);
        } catch (const ScriptError& error) {
            throw GivingUp(GivingUp::error,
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
            [](const Briefing& briefing) {
                agentKind("script").info.checkFileName(briefing.file ? briefing.file->name : "", {});
                return std::make_unique<Script>(briefing);
            },
            {},
            {GivingUp::error}};
}

} // namespace tiltlab::rolling
