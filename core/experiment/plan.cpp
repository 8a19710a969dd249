#include "core/experiment/plan.h"

#include "core/base/hash.h"
#include "core/experiment/agent_files.h"

#include <fmt/core.h>

#include <algorithm>

namespace tiltlab {
namespace {

/// The searches' winners come last.
Names agentLabels(const Experiment& experiment) {
    Names labels = labelsOf(experiment.agents);
    for (const AgentSetup& agent : experiment.agents) {
        if (agent.searches()) {
            labels.push_back(winnerLabel(agent.name()));
        }
    }
    return labels;
}

bool playsOn(const AgentSetup& agent, const StageChoice& stage) {
    return agent.stages.empty() || contains(agent.stages, stage.name());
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
void refuseOtherTypes(const Parameters& parameters, const Parameters& earlier, const SourceLocation& place) {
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
    // A study has one simulation version. An older study's stages beside new ones take the newest.
    if (std::ranges::adjacent_find(stages_, std::not_equal_to(), &LoadedStage::simulationVersion) !=
        stages_.end()) {
        for (LoadedStage& loaded : stages_) {
            loaded = loadStage(*loaded.source, {loaded.world}, "");
        }
    }
    addAgents();
    addSearches();
    addBlocks();
    addColumns();
    addMeasures();
    addSearchColumns();
    schema_.columns.push_back({.name = column::hash,
                               .role = Role::Hash,
                               .type = ValueType::Text,
                               .help = "A hash of every frame's state"});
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
    refuseTwins(agentLabels(experiment_), origin, "agent", "agents");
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
        grids_.emplace_back(agent, parameters, origin, field, experiment_.seed);
        addNew(parameters_, parameters);
        if (agent.simplex && schema_.weights.empty()) {
            schema_.weights = agent.simplex->of;
        }
    }
    for (const auto& [name, value] : experiment_.set) {
        parameterNamed(parameters_, name, origin.at("set." + name));
    }
}

void Plan::addSearches() {
    for (std::size_t index = 0; index < grids_.size(); ++index) {
        const AgentSetup& agent = experiment_.agents[index];
        if (!agent.searches()) {
            continue;
        }
        const SourceLocation place = experiment_.origin.at(fmt::format("agent.{}.search", index));
        const std::int64_t runs =
            experiment_.repeats * std::ranges::count_if(experiment_.stages, std::bind_front(playsOn, agent));
        if (agent.searchSpec->count < runs) {
            throw InputError(place,
                             fmt::format("a budget of {} does not cover one trial, which takes {}",
                                         counted(agent.searchSpec->count, "run"), withThousands(runs)));
        }
        if (!searches_.empty() && experiment_.agents[searches_.front().agent].searchSpec->objective !=
                                      agent.searchSpec->objective) {
            throw InputError(
                place,
                "the searches of one experiment have one objective, and this is another than the first's");
        }
        searches_.push_back(
            {index, grids_[index].space(), agent.searchSpec->count / runs, experiment_.repeats});
    }
}

void Plan::addBlocks() {
    for (std::size_t stage = 0; stage < stages_.size(); ++stage) {
        for (std::size_t index = 0; index < grids_.size(); ++index) {
            const AgentSetup& agent = experiment_.agents[index];
            if (!playsOn(agent, experiment_.stages[stage])) {
                continue;
            }
            const auto search = std::ranges::find(searches_, index, &PlannedSearch::agent);
            addBlock({stage, index, 1, experiment_.repeats}, agent.name(),
                     agent.searches() ? search->trials : grids_[index].size());
            if (agent.searches()) {
                search->firstRuns.push_back(schema_.blocks.back().firstRun);
                addBlock({stage, index, experiment_.repeats + 1, agent.searchSpec->freshRepeats, true},
                         winnerLabel(agent.name()), 1);
                for (std::int64_t run = schema_.blocks.back().firstRun; run <= runCount(); ++run) {
                    search->winnersRuns.push_back(run);
                }
            }
        }
    }
}

void Plan::addBlock(Source source, const std::string& label, std::int64_t settings) {
    const AgentSetup& agent = experiment_.agents[source.agent];
    Block block{.stage = experiment_.stages[source.stage].name(),
                .agent = label,
                .kind = agent.kind,
                .firstRun = runCount() + 1,
                .runs = settings * source.repeats,
                .file = agent.file};
    if (block.runs > maxRuns - runCount()) {
        const bool byRepeats = experiment_.repeats > settings;
        throw tooManyRuns(
            experiment_.origin.at(byRepeats ? "repeats" : fmt::format("agent.{}", source.agent)));
    }
    for (const Parameter& parameter : parametersOf(*stages_[source.stage].stage, agents_[source.agent])) {
        block.values[parameter.name] =
            parameter.in(agent.set.contains(parameter.name) ? agent.set : experiment_.set);
    }
    schema_.blocks.push_back(std::move(block));
    sources_.push_back(source);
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
               identity(column::agent, "The agent's label", agentLabels(experiment_)),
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
    for (const Source& source : sources_) {
        const Measures measures = stages_[source.stage].stage->measures(agents_[source.agent].agent);
        for (const Column& metric : measures.metrics) {
            if (findNamed(columns, metric.name) == nullptr) {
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
}

void Plan::addSearchColumns() {
    if (searches_.empty()) {
        return;
    }
    const Objective& objective = *experiment_.agents[searches_.front().agent].searchSpec->objective;
    for (const Source& source : sources_) {
        const SourceLocation place = experiment_.origin.at(fmt::format("agent.{}.search", source.agent));
        if (experiment_.agents[source.agent].searches()) {
            checkObjective(objective, stages_[source.stage].stage->measures(agents_[source.agent].agent),
                           place);
        }
        if (findNamed(schema_.columns, column::trial) != nullptr ||
            findNamed(schema_.columns, column::objective) != nullptr) {
            throw InputError(
                place, "a search has the columns trial and objective, so no parameter may be called so");
        }
    }
    const Column metric = *findNamed(schema_.columns, objective.metric);
    schema_.columns.push_back(identity(column::trial, "Which of its search's trials the run is of"));
    schema_.columns.push_back(
        {.name = column::objective,
         .unit = metric.unit,
         .help = "Mean " + metric.name +
                 (objective.failure ? ", where a failure counts as " + toText(*objective.failure) : ""),
         .better = objective.maximize ? Better::Higher : Better::Lower,
         .rate = metric.rate});
}

bool Plan::isSearched(std::int64_t number) const {
    return !searches_.empty() && experiment_.agents[sourceOf(schema_.blockOf(number)).agent].searches();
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
    const Source& source = sourceOf(block);
    const std::int64_t offset = number - block.firstRun;
    const std::int64_t repeat = offset % source.repeats + source.firstRepeat;
    PlannedRun run{number,
                   repeat,
                   &block,
                   stages_[source.stage].stage.get(),
                   {block.kind, block.values, runSeed(experiment_.seed, block.stage, repeat),
                    agents_[source.agent].file}};
    grids_[source.agent].apply(offset / source.repeats, run.spec.settings);
    return run;
}

Settings Plan::row(const PlannedRun& run, const RunResult& result) const {
    Settings row{{column::run, static_cast<double>(run.number)},
                 {column::stage, run.block->stage},
                 {column::agent, run.block->agent},
                 {column::repeat, static_cast<double>(run.repeat)},
                 {column::seed, static_cast<double>(run.spec.seed)},
                 {column::outcome, result.outcome},
                 {column::hash, hexText(result.hash)}};
    for (const Column& declared : schema_.columns) {
        const Settings& values = declared.role == Role::Parameter ? run.spec.settings : result.metrics;
        const auto found = values.find(declared.name);
        row.try_emplace(declared.name, found == values.end() ? Value() : found->second);
    }
    const Source& source = sourceOf(*run.block);
    if (const AgentSetup& agent = experiment_.agents[source.agent]; agent.searches()) {
        const Objective& objective = *agent.searchSpec->objective;
        const std::int64_t trial = (run.number - run.block->firstRun) / source.repeats + 1;
        row[column::trial] = source.isWinner ? Value() : Value(static_cast<double>(trial));
        row[column::objective] =
            objectiveOf(objective, *findNamed(schema_.columns, objective.metric), row.at(objective.metric),
                        findNamed(schema_.outcomes, result.outcome)->success);
    }
    return row;
}

} // namespace tiltlab
