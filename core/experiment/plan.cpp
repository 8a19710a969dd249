#include "core/experiment/plan.h"

#include "core/base/hash.h"
#include "core/experiment/agent_files.h"

#include <fmt/core.h>

#include <algorithm>
#include <ranges>

namespace tiltlab {
namespace {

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

/// Agents and stages that share a parameter's name share its column.
void refuseOtherTypes(const Parameters& parameters, const Parameters& earlier, std::string_view owner,
                      const SourceLocation& place) {
    for (const Parameter& parameter : parameters) {
        if (const Parameter* other = findNamed(earlier, parameter.name);
            other != nullptr && other->type != parameter.type) {
            throw InputError(place,
                             fmt::format("{} is {} here, but {} for an earlier {}; rename one of them",
                                         parameter.name, parameter.accepted(), other->accepted(), owner));
        }
    }
}

/// A choice that any of the stages offers is allowed.
Parameters agentParameters(const RunSpec& agent, const std::vector<LoadedStage>& stages,
                           const Origin& origin) {
    Parameters parameters;
    for (std::size_t stage = 0; stage < stages.size(); ++stage) {
        const Parameters own = parametersOf(*stages[stage].stage, agent);
        refuseOtherTypes(own, parameters, "stage", origin.at(fmt::format("stages.{}", stage)));
        addNew(parameters, own);
    }
    return parameters;
}

std::vector<std::shared_ptr<const AgentFile>> loadMeasures(const Experiment& experiment, const World& world) {
    std::vector<std::shared_ptr<const AgentFile>> measures;
    while (measures.size() < experiment.measures.size()) {
        measures.push_back(loadMeasure(experiment, measures.size(), world));
    }
    return measures;
}

/// A measure must not touch the run, as it would by sharing a parameter with it.
void refuseSharedParameters(const RunSpec& agent, const Stage& stage, const SourceLocation& place) {
    const Parameters ofTheRun = parametersOf(stage, {.agent = agent.agent, .file = agent.file});
    for (const std::shared_ptr<const AgentFile>& measure : agent.measures) {
        for (const Parameter& parameter : measure->parameters) {
            if (findNamed(ofTheRun, parameter.name) != nullptr) {
                throw InputError(
                    place,
                    fmt::format(
                        "both this agent and the measure '{}' have a parameter '{}'; rename the measure's",
                        measure->name, parameter.name));
            }
        }
    }
}

} // namespace

std::uint32_t runSeed(std::int64_t experimentSeed, const std::string& stage, std::int64_t repeat) {
    return static_cast<std::uint32_t>(hashText(fmt::format("{} {} {}", experimentSeed, repeat, stage)) >>
                                      33U);
}

Parameters parametersOf(const Experiment& experiment, const std::vector<LoadedStage>& stages) {
    Parameters parameters;
    for (std::size_t agent = 0; agent < experiment.agents.size() && !stages.empty(); ++agent) {
        const World& world = *stages.front().world;
        const RunSpec loaded{.agent = experiment.agents[agent].kind,
                             .file = loadAgentFile(experiment, agent, world),
                             .measures = loadMeasures(experiment, world)};
        addNew(parameters, agentParameters(loaded, stages, experiment.origin));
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
    addMeasures();
    addAgents();
    addSearches();
    addBlocks();
    addColumns();
    addResultColumns();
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

void Plan::addMeasures() {
    for (std::size_t index = 0; const std::string& name : experiment_.measures) {
        if (contains(schema_.measures, name)) {
            throw InputError(experiment_.origin.at(fmt::format("measures.{}", index)),
                             fmt::format("the measure '{}' is named twice", name));
        }
        schema_.measures.push_back(name);
        ++index;
    }
    measures_ = loadMeasures(experiment_, world());
    for (const std::shared_ptr<const AgentFile>& measure : measures_) {
        experiment_.origin.agentFiles[measure->name] = measure->text;
    }
}

void Plan::addAgents() {
    const Origin& origin = experiment_.origin;
    if (experiment_.agents.empty()) {
        throw InputError(origin.at("agent"), "an experiment needs at least one [[agent]]");
    }
    refuseTwins(agentLabels(), origin, "agent", "agents");
    const Names stageNames = labelsOf(experiment_.stages);
    for (const AgentSetup& agent : experiment_.agents) {
        const std::string field = fmt::format("agent.{}", grids_.size());
        for (const std::string& stage : agent.stages) {
            if (!contains(stageNames, stage)) {
                throw InputError(origin.at(field + ".stages"), unknownName("stage", stage, stageNames));
            }
        }
        const RunSpec& loaded =
            agents_.emplace_back(RunSpec{.agent = agent.kind,
                                         .file = loadAgentFile(experiment_, grids_.size(), world()),
                                         .measures = measures_});
        refuseSharedParameters(loaded, *stages_.front().stage, origin.at(field));
        if (loaded.file) {
            experiment_.origin.agentFiles[agent.file] = loaded.file->text;
        }
        const Parameters parameters = agentParameters(loaded, stages_, origin);
        refuseOtherTypes(parameters, parameters_, "agent", origin.at(field));
        for (const Parameter& parameter : parameters) {
            if (experiment_.set.contains(parameter.name)) {
                parameter.check(parameter.in(experiment_.set), origin.at("set." + parameter.name));
            }
        }
        const std::size_t index = grids_.size();
        grids_.push_back(std::make_shared<Grid>(experiment_, index, parameters));
        if (agent.searches()) {
            winnersGrids_[index] =
                std::make_shared<Grid>(experiment_, index, parameters, Grid::Runs::OfTheWinner);
        }
        addNew(parameters_, parameters);
        if (agent.simplex && schema_.weights.empty()) {
            schema_.weights = agent.simplex->of;
        }
    }
    for (const auto& [name, value] : experiment_.set) {
        parameterNamed(parameters_, name, origin.at("set." + name));
    }
    for (const Axis& axis : experiment_.sweep) {
        const SourceLocation place = origin.at("sweep." + axis.name);
        if (experiment_.set.contains(parameterNamed(parameters_, axis.name, place).name)) {
            throw InputError(place, axis.name + " is in both [set] and [sweep]");
        }
    }
}

void Plan::addSearches() {
    for (std::size_t index = 0; index < grids_.size(); ++index) {
        AgentSetup& agent = experiment_.agents[index];
        if (!agent.searches()) {
            continue;
        }
        const SourceLocation place = experiment_.origin.at(fmt::format("agent.{}.search", index));
        checkMethod(*agent.searchSpec, place);
        std::ranges::stable_sort(agent.searchSpec->objectives, {},
                                 &Objective::maximize); // as a file has them
        std::int64_t runs = 0;
        for (std::size_t stage = 0; stage < stages_.size(); ++stage) {
            if (playsOn(agent, experiment_.stages[stage])) {
                runs += experiment_.repeats * onItsStage({stage, index}, grids_[index]).grid->size();
            }
        }
        if (agent.searchSpec->count < runs) {
            throw InputError(place,
                             fmt::format("a budget of {} does not cover one trial, which takes {}",
                                         counted(agent.searchSpec->count, "run"), withThousands(runs)));
        }
        if (!searches_.empty() && experiment_.agents[searches_.front().agent].searchSpec->objectives !=
                                      agent.searchSpec->objectives) {
            throw InputError(
                place,
                "the searches of one experiment share their objectives, and these are not the first's");
        }
        const SearchSpace& space = grids_[index]->space();
        const std::int64_t affordable = agent.searchSpec->count / runs;
        const bool runsOut = agent.searchSpec->distinct && space.size() < static_cast<double>(affordable);
        const std::int64_t trials = runsOut ? static_cast<std::int64_t>(space.size()) : affordable;
        searches_.push_back({index, space, trials, affordable,
                             agent.searchSpec->hasFront() ? std::min(agent.searchSpec->front, trials) : 1});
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
            const std::int64_t repeats =
                agent.episodes.empty() ? experiment_.repeats : std::ssize(agent.episodes);
            addBlock(onItsStage({stage, index, experiment_.firstRepeat, repeats}, grids_[index]),
                     agent.name(), agent.searches() ? search->trials : 1);
            if (agent.searches()) {
                const Block& trials = schema_.blocks.back();
                search->ofTrials.push_back({trials.firstRun, trials.runs / search->trials});
                addBlock(onItsStage({stage, index, experiment_.firstRepeat + experiment_.repeats,
                                     agent.searchSpec->freshRepeats, true},
                                    winnersGrids_.at(index)),
                         winnerLabel(agent), search->winners);
                const Block& winners = schema_.blocks.back();
                search->ofWinners.push_back({winners.firstRun, winners.runs / search->winners});
            }
        }
    }
}

Plan::Source Plan::onItsStage(Source source, const std::shared_ptr<const Grid>& whole) const {
    const Parameters known = parametersOf(*stages_[source.stage].stage, agents_[source.agent]);
    // What an agent sweeps of its own accord is crossed on every stage, unless it is a stage's variable.
    std::ranges::copy_if(whole->names(), std::back_inserter(source.lacking), [&](const std::string& name) {
        return findNamed(known, name) == nullptr &&
               (isStageVariable(name) || !experiment_.agents[source.agent].mentions(name));
    });
    source.grid =
        source.lacking.empty() ? whole : std::make_shared<Grid>(whole->withoutSweepsOf(source.lacking));
    return source;
}

void Plan::addBlock(Source source, const std::string& label, std::int64_t trials) {
    const std::int64_t settings = trials * source.grid->size();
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
    const Stage& stage = *stages_[source.stage].stage;
    if (const std::shared_ptr<const AgentFile>& file = agents_[source.agent].file) {
        file->checkFits(stage);
    }
    const Names variable = stage.variableDefaults();
    RunSpec given = agents_[source.agent];
    given.settings = agent.set;
    given.settings.insert(experiment_.set.begin(), experiment_.set.end());
    const Settings implied = stage.withImpliedDefaults(given);
    for (const Parameter& parameter : parametersOf(stage, given)) {
        if (given.settings.contains(parameter.name) || !contains(variable, parameter.name)) {
            block.values[parameter.name] = parameter.in(implied);
        }
    }
    for (const std::string& varied : source.grid->names()) {
        for (const std::string& name : stage.dependentsOf(varied)) {
            if (!given.settings.contains(name) && !contains(variable, name) &&
                !contains(source.grid->names(), name)) {
                addOnce(source.dependents, name);
                block.values.erase(name);
            }
        }
    }
    schema_.blocks.push_back(std::move(block));
    sources_.push_back(std::move(source));
}

bool Plan::isSearched(std::int64_t number) const {
    return !searches_.empty() && experiment_.agents[sourceOf(schema_.blockOf(number)).agent].searches();
}

PlannedRun Plan::run(std::int64_t number, const Settings& chosen) const {
    const Block& block = schema_.blockOf(number);
    const Source& source = sourceOf(block);
    const std::int64_t offset = number - block.firstRun;
    const std::int64_t repeat = offset % source.repeats + source.firstRepeat;
    PlannedRun run{number,
                   repeat,
                   &block,
                   stages_[source.stage].stage.get(),
                   {block.kind, block.values, runSeed(experiment_.seed, block.stage, repeat),
                    agents_[source.agent].file, measures_}};
    source.grid->apply(offset / source.repeats, run.spec.settings);
    const auto assign = [&](const Settings& values) {
        for (const auto& [name, value] : values) {
            run.spec.settings[name] = value;
        }
    };
    assign(chosen);
    if (const auto& episodes = experiment_.agents[source.agent].episodes; !episodes.empty()) {
        const ListedEpisode& episode = episodes[offset % source.repeats];
        run.spec.seed = episode.seed;
        assign(episode.set);
    }
    for (const std::string& name : source.lacking) {
        run.spec.settings.erase(name);
    }
    if (!source.dependents.empty()) {
        const Settings implied = run.stage->withImpliedDefaults(run.spec);
        for (const std::string& name : source.dependents) {
            run.spec.settings[name] = findNamed(world().info().parameters, name)->in(implied);
        }
    }
    return run;
}

} // namespace tiltlab
