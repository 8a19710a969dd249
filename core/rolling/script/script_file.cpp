#include "core/rolling/script/script_file.h"

#include "core/rolling/agents/adaptive_heuristics.h"
#include "core/rolling/agents/steering_behaviours.h"
#include "core/rolling/script/library.h"

namespace tiltlab::rolling {

Parameters scriptParameters() {
    Parameters all = ProbeRing::parameters();
    addNew(all, adaptiveHeuristicParameters());
    addNew(all, SteeringBehaviours::parameters());
    return all;
}

void checkScriptText(const std::string& name, const std::string& text) {
    if (text.size() > maxScriptBytes) {
        throw InputError({name}, "the script is larger than the limit of " + sizeText(maxScriptBytes));
    }
    if (text.find('\0') != std::string::npos) {
        throw InputError({name}, "the script is not plain text; save it as UTF-8");
    }
}

std::shared_ptr<const AgentFile> loadScript(const std::string& name, const std::string& text,
                                            ScriptRole role) {
    checkScriptText(name, text);
    try {
        Sandbox sandbox(0);
        Library library(sandbox, role, nullptr);
        library.load(text);
        const auto file = std::make_shared<AgentFile>();
        file->name = name;
        file->text = text;
        file->parameters = grouped(Path(name).filename().string(), library.declared());
        file->metrics = library.metrics();
        return file;
    } catch (const ScriptError& error) {
        throw InputError({name, error.line}, error.what());
    }
}

} // namespace tiltlab::rolling
