#include "core/experiment/plan.h"

#include "core/base/hash.h"
#include "core/experiment/agent_files.h"

#include <fmt/core.h>

#include <algorithm>
#include <ranges>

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
    refuseTwins(agentLabels(experiment_), origin, "agent", "agents");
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
        const AgentSetup& agent = experiment_.agents[index];
        if (!agent.searches()) {
            continue;
        }
        const SourceLocation place = experiment_.origin.at(fmt::format("agent.{}.search", index));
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
        if (!searches_.empty() && experiment_.agents[searches_.front().agent].searchSpec->objective !=
                                      agent.searchSpec->objective) {
            throw InputError(
                place,
                "the searches of one experiment have one objective, and this is another than the first's");
        }
        const SearchSpace& space = grids_[index]->space();
        const std::int64_t affordable = agent.searchSpec->count / runs;
        const bool runsOut = agent.searchSpec->distinct && space.size() < static_cast<double>(affordable);
        searches_.push_back(
            {index, space, runsOut ? static_cast<std::int64_t>(space.size()) : affordable, affordable});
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
                search->stretches.push_back({trials.firstRun, trials.runs / search->trials});
                addBlock(onItsStage({stage, index, experiment_.firstRepeat + experiment_.repeats,
                                     agent.searchSpec->freshRepeats, true},
                                    winnersGrids_.at(index)),
                         winnerLabel(agent.name()));
                for (std::int64_t run = schema_.blocks.back().firstRun; run <= runCount(); ++run) {
                    search->winnersRuns.push_back(run);
                }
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

void Plan::addColumns() {
    Names named;
    const auto addVaried = [&](const std::shared_ptr<const Grid>& grid) {
        std::ranges::for_each(grid->names(), [&](const std::string& name) { addOnce(named, name); });
    };
    std::ranges::for_each(grids_, addVaried);
    std::ranges::for_each(std::views::values(winnersGrids_), addVaried);
    const auto addKeys = [&](const Settings& settings) {
        std::ranges::for_each(settings, [&](const auto& entry) { addOnce(named, entry.first); });
    };
    std::ranges::for_each(experiment_.agents, addKeys, &AgentSetup::set);
    addKeys(experiment_.set);
    for (const Source& source : sources_) {
        std::ranges::for_each(source.dependents, [&](const std::string& name) { addOnce(named, name); });
    }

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
                           .levels = parameter.choices,
                           .title = parameter.title});
    }
}

void Plan::addResultColumns() {
    std::vector<Column>& columns = schema_.columns;
    const std::size_t outcome = columns.size();
    columns.push_back({.name = column::outcome,
                       .role = Role::Outcome,
                       .type = ValueType::Text,
                       .help = "How the run ended"});
    for (const Source& source : sources_) {
        const ResultColumns reported = resultColumnsOf(*stages_[source.stage].stage, agents_[source.agent]);
        for (const Column& metric : reported.metrics) {
            const Column* known = findNamed(columns, metric.name);
            if (known == nullptr) {
                columns.push_back(metric);
            } else if (known->role != Role::Metric || known->unit != metric.unit ||
                       known->better != metric.better) {
                throw InputError(
                    experiment_.origin.at(fmt::format("agent.{}", source.agent)),
                    fmt::format("the metric '{}' of this agent has the name of {}; rename one of them",
                                metric.name,
                                known->role == Role::Metric ? "another's, with another unit or direction"
                                                            : "a parameter"));
            }
        }
        std::ranges::copy_if(
            reported.outcomes, std::back_inserter(schema_.outcomes),
            [&](const Outcome& own) { return findNamed(schema_.outcomes, own.name) == nullptr; });
        std::ranges::for_each(reported.ranking,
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
            checkObjective(objective, resultColumnsOf(*stages_[source.stage].stage, agents_[source.agent]),
                           place);
        }
        if (findNamed(schema_.columns, column::trial) != nullptr ||
            findNamed(schema_.columns, column::objective) != nullptr) {
            throw InputError(
                place,
                "a search has the columns trial and objective, so no parameter or metric may be called so");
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

Titles Plan::titles() const {
    Titles titles = experiment_.titles;
    const auto offer = [&](const std::string& column, const std::string& value, const std::string& title) {
        if (!titles.given.contains(value) && !title.empty()) {
            titles.given.try_emplace(column + ":" + value, title);
        }
    };
    for (const AgentSetup& agent : experiment_.agents) {
        const std::string words = wordsFor(agent.file.empty() ? agent.kind : stemOf(agent.file));
        offer(column::agent, agent.kind, agent.label.empty() ? words : "");
    }
    std::map<std::string, int> uses;
    std::ranges::for_each(stages_, [&](const LoadedStage& loaded) { ++uses[loaded.stage->name()]; });
    for (std::size_t i = 0; const StageChoice& choice : experiment_.stages) {
        const std::string name = stages_[i++].stage->name();
        offer(column::stage, choice.name(), choice.label.empty() && uses[name] == 1 ? name : "");
    }
    return titles;
}

Names Plan::idleTitles() const {
    Names known = namesOf(schema_.columns);
    for (const Column& declared : schema_.columns) {
        std::ranges::copy(declared.levels, std::back_inserter(known));
    }
    Names warnings;
    for (const auto& [name, title] : experiment_.titles.given) {
        if (!contains(known, name) && !contains(known, name.substr(0, name.find(':')))) {
            warnings.push_back(
                located(experiment_.origin.at("titles." + name),
                        "a title is of no use: " + unknownName("column or value", name, known)));
        }
    }
    return warnings;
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
    for (const std::string& name : run.stage->variableDefaults()) {
        if (const auto cell = row.find(name); cell != row.end() && isMissing(cell->second)) {
            const Parameters ofVariant = run.stage->variant(run.spec.settings)->parameters(run.spec.agent);
            const Parameter* parameter = findNamed(ofVariant, name);
            cell->second = parameter != nullptr ? parameter->byDefault : Value();
        }
    }
    const Source& source = sourceOf(*run.block);
    if (const AgentSetup& agent = experiment_.agents[source.agent]; agent.searches()) {
        const Objective& objective = *agent.searchSpec->objective;
        const std::int64_t trial =
            (run.number - run.block->firstRun) / (source.repeats * source.grid->size()) + 1;
        row[column::trial] = source.isWinner ? Value() : Value(static_cast<double>(trial));
        row[column::objective] =
            objectiveOf(objective, *findNamed(schema_.columns, objective.metric), row.at(objective.metric),
                        findNamed(schema_.outcomes, result.outcome)->success);
    }
    return row;
}

} // namespace tiltlab
