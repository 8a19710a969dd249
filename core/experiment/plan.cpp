#include "core/experiment/plan.h"

#include "core/base/hash.h"
#include "core/experiment/agent_files.h"

#include <fmt/core.h>

#include <algorithm>

namespace tiltlab {
namespace {

template <class Items>
Names labelsOf(const Items& items) {
    Names labels;
    for (const auto& item : items) {
        labels.push_back(item.name());
    }
    return labels;
}

void refuseTwins(const Names& labels, const Origin& origin, std::string_view key, std::string_view what) {
    Names seen;
    for (const std::string& label : labels) {
        if (contains(seen, label)) {
            throw InputError(origin.at(fmt::format("{}.{}", key, seen.size())),
                             fmt::format("two {} are called '{}'; give one of them a label", what, label));
        }
        seen.push_back(label);
    }
}

/// A choice that any of the stages offers is allowed.
Parameters agentParameters(const RunSpec& agent, const std::vector<LoadedStage>& stages) {
    Parameters parameters;
    for (const LoadedStage& loaded : stages) {
        addNew(parameters, parametersOf(*loaded.stage, agent));
    }
    return parameters;
}

RunSpec agentOf(const Experiment& experiment, std::size_t agent, const World& world) {
    return {.agent = experiment.agents[agent].kind, .file = loadAgentFile(experiment, agent, world)};
}

/// Agents that share a parameter's name share its column.
void refuseOtherTypes(const Parameters& parameters, const Parameters& earlier, const Place& place) {
    for (const Parameter& parameter : parameters) {
        if (const Parameter* other = findNamed(earlier, parameter.name);
            other != nullptr && other->type != parameter.type) {
            throw InputError(place,
                             fmt::format("{} is {} here, but {} for an earlier agent; rename one of them",
                                         parameter.name, parameter.accepted(), other->accepted()));
        }
    }
}

Column identity(const char* name, const char* help, const Names& levels = {}) {
    return {.name = name,
            .role = Role::Identity,
            .type = levels.empty() ? ValueType::Integer : ValueType::Text,
            .help = help,
            .levels = levels};
}

std::optional<std::string> differenceOfRuns(const PlannedRun& run, const PlannedRun& other) {
    for (const auto& [name, value] : run.spec.settings) {
        const auto found = other.spec.settings.find(name);
        if (found == other.spec.settings.end() || found->second != value) {
            return fmt::format("{} of agent '{}' is {}, not {}", name, run.block->agent, toText(value),
                               found == other.spec.settings.end() ? "absent" : toText(found->second));
        }
    }
    return std::nullopt;
}

} // namespace

std::uint32_t runSeed(std::int64_t experimentSeed, const std::string& stage, std::int64_t repeat) {
    return static_cast<std::uint32_t>(hashText(fmt::format("{} {} {}", experimentSeed, repeat, stage)) >>
                                      33U);
}

Parameters parametersOf(const Experiment& experiment, const std::vector<LoadedStage>& stages) {
    Parameters parameters;
    for (std::size_t agent = 0; agent < experiment.agents.size() && !stages.empty(); ++agent) {
        addNew(parameters, agentParameters(agentOf(experiment, agent, *stages.front().world), stages));
    }
    return parameters;
}

Plan planExperiment(const Experiment& experiment, const Worlds& worlds) {
    return {experiment, loadStages(experiment, worlds)};
}

Plan::Plan(Experiment experiment, std::vector<LoadedStage> stages)
    : experiment_(std::move(experiment)), stages_(std::move(stages)) {
    checkStages();
    addAgents();
    addBlocks();
    addColumns();
    addMeasures();
}

void Plan::checkStages() const {
    const Origin& origin = experiment_.origin;
    if (stages_.empty()) {
        throw InputError(origin.at("stages"), "an experiment needs at least one stage");
    }
    refuseTwins(labelsOf(experiment_.stages), origin, "stages", "stages");
    for (const LoadedStage& loaded : stages_) {
        if (loaded.world != &world()) {
            throw InputError(origin.at("stages"),
                             fmt::format("an experiment has one world, not both {} and {}",
                                         world().info().name, loaded.world->info().name));
        }
    }
}

void Plan::addAgents() {
    const Origin& origin = experiment_.origin;
    if (experiment_.agents.empty()) {
        throw InputError(origin.at("agent"), "an experiment needs at least one [[agent]]");
    }
    refuseTwins(labelsOf(experiment_.agents), origin, "agent", "agents");
    const Names stageNames = labelsOf(experiment_.stages);
    for (const AgentSetup& agent : experiment_.agents) {
        const std::string field = fmt::format("agent.{}", grids_.size());
        for (const std::string& stage : agent.stages) {
            if (!contains(stageNames, stage)) {
                throw InputError(origin.at(field + ".stages"), unknownName("stage", stage, stageNames));
            }
        }
        const RunSpec& loaded = agents_.emplace_back(agentOf(experiment_, grids_.size(), world()));
        if (loaded.file) {
            experiment_.origin.agentFiles[agent.file] = loaded.file->text;
        }
        const Parameters parameters = agentParameters(loaded, stages_);
        refuseOtherTypes(parameters, parameters_, origin.at(field));
        for (const Parameter& parameter : parameters) {
            if (experiment_.set.contains(parameter.name)) {
                parameter.check(parameter.in(experiment_.set), origin.at("set." + parameter.name));
            }
        }
        grids_.emplace_back(agent, parameters, origin, field);
        addNew(parameters_, parameters);
        if (agent.simplex && schema_.weights.empty()) {
            schema_.weights = agent.simplex->of;
        }
    }
    for (const auto& [name, value] : experiment_.set) {
        parameterNamed(parameters_, name, origin.at("set." + name));
    }
}

void Plan::addBlocks() {
    for (std::size_t stage = 0; stage < stages_.size(); ++stage) {
        for (std::size_t index = 0; index < grids_.size(); ++index) {
            const AgentSetup& agent = experiment_.agents[index];
            Block block{.stage = experiment_.stages[stage].name(),
                        .agent = agent.name(),
                        .kind = agent.kind,
                        .firstRun = runCount() + 1,
                        .runs = grids_[index].size() * experiment_.repeats,
                        .file = agent.file};
            if (!agent.stages.empty() && !contains(agent.stages, block.stage)) {
                continue;
            }
            if (runCount() + block.runs > maxRuns) {
                const bool byRepeats = experiment_.repeats > grids_[index].size();
                throw tooManyRuns(
                    experiment_.origin.at(byRepeats ? "repeats" : fmt::format("agent.{}", index)));
            }
            for (const Parameter& parameter : parametersOf(*stages_[stage].stage, agents_[index])) {
                block.values[parameter.name] =
                    parameter.in(agent.set.contains(parameter.name) ? agent.set : experiment_.set);
            }
            schema_.blocks.push_back(std::move(block));
            sources_.push_back({stage, index});
        }
    }
}

void Plan::addColumns() {
    Names named;
    for (const Grid& grid : grids_) {
        std::ranges::for_each(grid.names(), [&](const std::string& name) { addOnce(named, name); });
    }
    const auto addKeys = [&](const Settings& settings) {
        std::ranges::for_each(settings, [&](const auto& entry) { addOnce(named, entry.first); });
    };
    std::ranges::for_each(experiment_.agents, addKeys, &AgentSetup::set);
    addKeys(experiment_.set);

    std::vector<Column>& columns = schema_.columns;
    columns = {identity(column::run, "The run's number"),
               identity(column::stage, "The stage's label", labelsOf(experiment_.stages)),
               identity(column::agent, "The agent's label", labelsOf(experiment_.agents)),
               identity(column::repeat, "Which repeat of its setting the run is"),
               identity(column::seed, "The seed of the run's random numbers")};
    for (const std::string& name : named) {
        const Parameter& parameter = parameterNamed(parameters_, name, {});
        columns.push_back({.name = name,
                           .role = Role::Parameter,
                           .type = parameter.type,
                           .unit = parameter.unit,
                           .help = parameter.help,
                           .levels = parameter.choices});
    }
}

void Plan::addMeasures() {
    std::vector<Column>& columns = schema_.columns;
    const std::size_t outcome = columns.size();
    columns.push_back({.name = column::outcome,
                       .role = Role::Outcome,
                       .type = ValueType::Text,
                       .help = "How the run ended"});
    for (Source& source : sources_) {
        const Measures measures = stages_[source.stage].stage->measures(agents_[source.agent].agent);
        for (const Column& metric : measures.metrics) {
            source.metricColumns.push_back(std::ranges::find(columns, metric.name, &Column::name) -
                                           columns.begin());
            if (source.metricColumns.back() == columns.size()) {
                columns.push_back(metric);
            }
        }
        std::ranges::copy_if(
            measures.outcomes, std::back_inserter(schema_.outcomes),
            [&](const Outcome& own) { return findNamed(schema_.outcomes, own.name) == nullptr; });
        std::ranges::for_each(measures.ranking,
                              [&](const std::string& name) { addOnce(schema_.ranking, name); });
    }
    columns[outcome].levels = namesOf(schema_.outcomes);
    columns.push_back({.name = column::hash,
                       .role = Role::Hash,
                       .type = ValueType::Text,
                       .help = "A hash of every frame's state"});
}

Names Plan::warnings() const {
    Names warnings;
    for (const LoadedStage& loaded : stages_) {
        std::ranges::copy(loaded.stage->warnings(), std::back_inserter(warnings));
    }
    return warnings;
}

PlannedRun Plan::run(std::int64_t number) const {
    const Block& block = schema_.blockOf(number);
    const Source& source = sources_[&block - schema_.blocks.data()];
    const std::int64_t offset = number - block.firstRun;
    const std::int64_t repeat = offset % experiment_.repeats + 1;
    PlannedRun run{number,
                   repeat,
                   &block,
                   stages_[source.stage].stage.get(),
                   {block.kind, block.values, runSeed(experiment_.seed, block.stage, repeat),
                    agents_[source.agent].file}};
    grids_[source.agent].apply(offset / experiment_.repeats, run.spec.settings);
    return run;
}

std::vector<Value> Plan::row(const PlannedRun& run, const RunResult& result) const {
    std::vector<Value> row{static_cast<double>(run.number), run.block->stage, run.block->agent,
                           static_cast<double>(run.repeat), static_cast<double>(run.spec.seed)};
    row.reserve(schema_.columns.size());
    for (const Column& declared : schema_.columns) {
        if (declared.role == Role::Parameter) {
            const auto found = run.spec.settings.find(declared.name);
            row.push_back(found == run.spec.settings.end() ? Value() : found->second);
        }
    }
    row.emplace_back(result.outcome);
    row.resize(schema_.columns.size());
    for (std::size_t i = 0;
         const std::size_t place : sources_[run.block - schema_.blocks.data()].metricColumns) {
        row[place] = result.metrics.at(i++);
    }
    row.back() = hexText(result.hash);
    return row;
}

std::optional<std::string> Plan::differenceFrom(const Plan& other) const {
    const auto facts = [](const Plan& plan) {
        const Experiment& experiment = plan.experiment_;
        Names blocks;
        for (const Block& block : plan.schema_.blocks) {
            blocks.push_back(fmt::format("{} {} on {}", block.runs, block.kind, block.stage));
        }
        return std::vector<std::pair<std::string, std::string>>{
            {"the stages are", joined(labelsOf(experiment.stages))},
            {"the agents are", joined(labelsOf(experiment.agents))},
            {"repeats is", std::to_string(experiment.repeats)},
            {"seed is", std::to_string(experiment.seed)},
            {"tracks is", toText(experiment.tracks)},
            {"the number of runs is", withThousands(plan.runCount())},
            {"the runs are", joined(blocks, " + ")}};
    };
    const auto mine = facts(*this);
    const auto theirs = facts(other);
    if (const auto [a, b] = std::ranges::mismatch(mine, theirs); a != mine.end()) {
        return fmt::format("{} {}, not {}", a->first, a->second, b->second);
    }
    for (std::size_t i = 0; i < stages_.size(); ++i) {
        if (stages_[i].source->files != other.stages_[i].source->files) {
            return fmt::format("the files of stage '{}' differ", experiment_.stages[i].name());
        }
    }
    for (std::size_t i = 0; i < agents_.size(); ++i) {
        const auto& [own, others] = std::tie(agents_[i].file, other.agents_[i].file);
        if (own && others && own->text != others->text) {
            return fmt::format("the file of agent '{}' differs", experiment_.agents[i].name());
        }
    }
    if (experiment_.set == other.experiment_.set && experiment_.agents == other.experiment_.agents) {
        return std::nullopt;
    }
    // Written differently, the two may still resolve to the same values.
    for (std::int64_t number = 1; number <= runCount(); number += experiment_.repeats) {
        if (auto difference = differenceOfRuns(run(number), other.run(number))) {
            return difference;
        }
    }
    return std::nullopt;
}

} // namespace tiltlab
