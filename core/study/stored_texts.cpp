#include "core/study/stored_texts.h"

namespace tiltlab {

std::vector<StoredText> storedTexts(const StudyReader& study) {
    if (study.schema().imported()) {
        return {};
    }
    const Experiment experiment = study.experiment();
    std::map<std::string, StageFiles> inputs = study.inputs();
    std::vector<StoredText> texts;
    const auto add = [&](const std::string& file, StoredText stored) {
        // A built-in script is named without its suffix.
        stored.name = Path(file).filename().string() + (suffixOf(file).empty() ? ".lua" : "");
        stored.text = inputs[stored.stage].files[file];
        const bool isKnown = std::ranges::any_of(texts, [&](const StoredText& other) {
            return other.name == stored.name && other.text == stored.text;
        });
        if (contains({".toml", ".lua"}, suffixOf(stored.name)) && !stored.text.empty() && !isKnown) {
            texts.push_back(std::move(stored));
        }
    };
    for (const StageChoice& stage : experiment.stages) {
        add(inputs[stage.name()].entry, {.role = "the stage " + stage.name(), .stage = stage.name()});
    }
    for (const AgentSetup& agent : experiment.agents) {
        add(agent.file, {.role = "the agent " + agent.name(), .kind = agent.kind});
    }
    for (const std::string& measure : experiment.measures) {
        add(measure, {.role = "a measure"});
    }
    return texts;
}

} // namespace tiltlab
