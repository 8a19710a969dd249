#include "core/study/changes.h"

#include "core/base/hash.h"

#include <fmt/core.h>

namespace tiltlab {
namespace {

/// Texts by what they are of, in the order of the experiment's file.
struct Fact {
    std::string name;
    std::string text;
    std::string owner; ///< the name of the fact that this is part of
};

std::string textOf(const TomlNode& node) {
    if (!node.isList() && !node.isTable()) {
        return toText(node.value());
    }
    Names parts;
    for (const TomlNode& part : node.isList() ? node.items() : node.members()) {
        parts.push_back((node.isTable() ? part.key() + " " : "") + textOf(part));
    }
    return node.isList() ? "[" + joined(parts) + "]" : joined(parts, " ");
}

void addValues(std::vector<Fact>& facts, const TomlNode& table, const std::string& agent) {
    for (const TomlNode& entry : table.flattened({"from", "of"})) {
        std::string name = entry.key();
        if (name.starts_with("set.") || name.starts_with("sweep.")) {
            name.erase(0, name.find('.') + 1);
        }
        if (!contains({"name", "description", "author", "measures", "agent", "label", "file"}, entry.key()) &&
            !entry.key().starts_with("titles.") && (entry.key() != "stages" || !agent.empty())) {
            facts.push_back({agent.empty() ? name : fmt::format("{}'s {}", agent, name), textOf(entry),
                             agent.empty() ? "" : "the agent " + agent});
        }
    }
}

std::vector<Fact> factsOf(const StudyReader& study) {
    const Experiment experiment = study.experiment();
    const TomlNode document = TomlNode::parse(study.experimentText(), study.path().string());
    std::map<std::string, StageFiles> inputs = study.inputs();
    const auto hashOf = [](const FileMap& files) {
        std::uint64_t hash = 0;
        std::ranges::for_each(files, [&](const auto& file) { hash = hashText(file.second, hash); });
        return hexText(hash);
    };
    std::vector<Fact> facts;
    facts.reserve(experiment.stages.size());
    for (const StageChoice& stage : experiment.stages) {
        facts.push_back({"the stage " + stage.name(), hashOf(inputs[stage.name()].files)});
    }
    for (const std::string& measure : experiment.measures) {
        facts.push_back({"the measure " + stemOf(measure), inputs[""].files[measure]});
    }
    for (const AgentSetup& agent : experiment.agents) {
        facts.push_back({"the agent " + agent.name(), inputs[""].files[agent.file]});
    }
    addValues(facts, document, "");
    for (std::size_t agent = 0; agent < experiment.agents.size(); ++agent) {
        addValues(facts, document.require("agent").items()[agent], experiment.agents[agent].name());
    }
    facts.push_back({"simulation version", std::to_string(study.provenance().simulationVersion)});
    return facts;
}

bool isFile(const Fact& fact) {
    return fact.name.starts_with("the ");
}

} // namespace

Names changesBetween(const StudyReader& earlier, const StudyReader& later) {
    if (earlier.schema().imported() || later.schema().imported()) {
        return {later.schema().imported() ? "imported from " + later.provenance().source : "simulated here"};
    }
    const std::vector<Fact> before = factsOf(earlier);
    const std::vector<Fact> after = factsOf(later);
    Names changes;
    // What belongs to an agent that comes or goes needs no words of its own.
    const auto hasOwnerIn = [](const std::vector<Fact>& facts, const Fact& fact) {
        return fact.owner.empty() || findNamed(facts, fact.owner) != nullptr;
    };
    for (const Fact& fact : after) {
        const Fact* old = findNamed(before, fact.name);
        if (old == nullptr && hasOwnerIn(before, fact)) {
            changes.push_back(isFile(fact) ? "adds " + fact.name
                                           : fmt::format("{} = {}", fact.name, fact.text));
        } else if (old != nullptr && old->text != fact.text) {
            changes.push_back(isFile(fact) ? fmt::format("the file of {} changed", fact.name)
                                           : fmt::format("{} {} → {}", fact.name, old->text, fact.text));
        }
    }
    for (const Fact& fact : before) {
        if (findNamed(after, fact.name) == nullptr && hasOwnerIn(after, fact)) {
            changes.push_back("drops " + fact.name);
        }
    }
    return changes;
}

} // namespace tiltlab
