// Writes an experiment as TOML.
#include "core/experiment/experiment_file.h"

#include <fmt/core.h>

#include <algorithm>

namespace tiltlab {
namespace {

template <class Items, class Spell>
std::string listText(const Items& items, Spell spell) {
    Names parts;
    for (const auto& item : items) {
        parts.push_back(spell(item));
    }
    return "[" + joined(parts) + "]";
}

std::string inlineTable(const Names& entries) {
    return "{ " + joined(entries) + " }";
}

/// "<prefix><name> = <value>" for each.
template <class Map>
void addEntries(Names& entries, std::string_view prefix, const Map& values) {
    for (const auto& [name, value] : values) {
        entries.push_back(fmt::format("{}{} = {}", prefix, name, tomlText(value)));
    }
}

/// A list with an inline table on a line for each item, unless there are none.
template <class Item, class Fill>
void addTables(Names& lines, std::string_view key, const std::vector<Item>& items, Fill fill) {
    if (items.empty()) {
        return;
    }
    lines.push_back(fmt::format("{} = [", key));
    for (const Item& item : items) {
        Names entries;
        fill(entries, item);
        lines.push_back("    " + inlineTable(entries) + ",");
    }
    lines.emplace_back("]");
}

std::string stageText(const StageChoice& stage) {
    if (stage.label.empty()) {
        return tomlText(stage.file);
    }
    return inlineTable({"file = " + tomlText(stage.file), "label = " + tomlText(stage.label)});
}

std::string axisText(const Axis& axis) {
    if (const auto* range = std::get_if<Range>(&axis.values)) {
        return fmt::format("{{ from = {}, to = {}, step = {} }}", range->from, range->to, range->step);
    }
    return listText(std::get<std::vector<Value>>(axis.values), tomlText);
}

void addObjectives(Names& lines, const SearchSpec& search) {
    for (const bool maximize : {false, true}) {
        Names metrics;
        for (const Objective& objective : search.objectives) {
            if (objective.maximize == maximize) {
                metrics.push_back(objective.metric);
            }
        }
        if (!metrics.empty()) {
            lines.push_back(
                fmt::format("search.{} = {}", maximize ? "maximize" : "minimize",
                            metrics.size() > 1 ? listText(metrics, tomlText) : tomlText(metrics.front())));
        }
    }
    for (const Objective& objective : search.objectives) {
        if (objective.failure) {
            lines.push_back(fmt::format("search.failure{} = {}",
                                        search.hasFront() ? "." + tomlText(objective.metric) : "",
                                        tomlText(*objective.failure)));
        }
    }
    if (search.hasFront()) {
        lines.push_back(fmt::format("search.front = {}", search.front));
    }
}

void addSearchSpec(Names& lines, const SearchSpec& searchSpec) {
    const auto add = [&](std::string_view key, const std::string& text) {
        lines.push_back(fmt::format("{}.{} = {}", searchSpec.key(), key, text));
    };
    add("method", tomlText(SearchSpec::methodNames.at(static_cast<std::size_t>(searchSpec.method))));
    add(searchSpec.countKey(), std::to_string(searchSpec.count));
    for (const auto& [name, bounds] : searchSpec.between) {
        add("between." + name, bounds.isLogarithmic ? fmt::format("{{ from = {}, to = {}, log = true }}",
                                                                  tomlText(bounds.from), tomlText(bounds.to))
                                                    : listText(std::array{bounds.from, bounds.to}, tomlText));
    }
    for (const auto& [name, values] : searchSpec.among) {
        add("among." + name, listText(values, tomlText));
    }
    if (!searchSpec.simplex.empty()) {
        add("simplex", listText(searchSpec.simplex, tomlText));
    }
    if (searchSpec.searches()) {
        addObjectives(lines, searchSpec);
        add("distinct", tomlText(searchSpec.distinct));
        add("fresh_repeats", std::to_string(searchSpec.freshRepeats));
        for (const Axis& axis : searchSpec.freshSweep) {
            add("fresh_sweep." + axis.name, axisText(axis));
        }
        if (searchSpec.population) {
            add("population", std::to_string(*searchSpec.population));
        }
    }
}

void addAgent(Names& lines, const AgentSetup& agent) {
    lines.emplace_back("\n[[agent]]");
    lines.push_back("kind = " + tomlText(agent.kind));
    if (!agent.file.empty()) {
        lines.push_back("file = " + tomlText(agent.file));
    }
    if (!agent.label.empty()) {
        lines.push_back("label = " + tomlText(agent.label));
    }
    if (!agent.stages.empty()) {
        lines.push_back("stages = " + listText(agent.stages, tomlText));
    }
    if (agent.simplex) {
        Names entries{"of = " + listText(agent.simplex->of, tomlText),
                      "step = " + toText(agent.simplex->step)};
        addEntries(entries, "min.", agent.simplex->min);
        addEntries(entries, "max.", agent.simplex->max);
        lines.push_back("simplex = " + inlineTable(entries));
    }
    addTables(lines, "points", agent.points,
              [](Names& entries, const Settings& point) { addEntries(entries, "", point); });
    addTables(lines, "episodes", agent.episodes, [](Names& entries, const ListedEpisode& episode) {
        entries.push_back(fmt::format("seed = {}", episode.seed));
        addEntries(entries, "", episode.set);
    });
    for (const Axis& axis : agent.sweep) {
        lines.push_back(fmt::format("sweep.{} = {}", axis.name, axisText(axis)));
    }
    if (agent.searchSpec) {
        addSearchSpec(lines, *agent.searchSpec);
    }
    addEntries(lines, "set.", agent.set);
}

} // namespace

std::string experimentText(const Experiment& experiment) {
    Names lines{"name = " + tomlText(experiment.name), "stages = " + listText(experiment.stages, stageText),
                fmt::format("repeats = {}", experiment.repeats), fmt::format("seed = {}", experiment.seed)};
    if (experiment.firstRepeat != 1) {
        lines.insert(lines.end() - 1, fmt::format("first_repeat = {}", experiment.firstRepeat));
    }
    if (!experiment.author.empty()) {
        lines.insert(lines.begin() + 1, "author = " + tomlText(experiment.author));
    }
    if (!experiment.description.empty()) {
        lines.insert(lines.begin() + 1, "description = " + tomlText(experiment.description));
    }
    if (!experiment.measures.empty()) {
        lines.push_back("measures = " + listText(experiment.measures, tomlText));
    }
    if (!experiment.textures) {
        lines.emplace_back("textures = false");
    }
    if (!experiment.tracks) {
        lines.emplace_back("tracks = false");
    }
    if (!experiment.set.empty()) {
        lines.emplace_back("\n[set]");
        addEntries(lines, "", experiment.set);
    }
    if (!experiment.sweep.empty()) {
        lines.emplace_back("\n[sweep]");
    }
    for (const Axis& axis : experiment.sweep) {
        lines.push_back(fmt::format("{} = {}", axis.name, axisText(axis)));
    }
    if (!experiment.titles.given.empty()) {
        lines.emplace_back("\n[titles]");
    }
    for (const auto& [name, title] : experiment.titles.given) {
        lines.push_back(fmt::format("{} = {}", tomlText(name), tomlText(title)));
    }
    for (const AgentSetup& agent : experiment.agents) {
        addAgent(lines, agent);
    }
    return joined(lines, "\n") + "\n";
}

} // namespace tiltlab
