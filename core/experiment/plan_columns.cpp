// A plan's columns: what they are, what they are called, and a run's values in them.
#include "core/base/hash.h"
#include "core/experiment/agent_files.h"
#include "core/experiment/plan.h"

#include <fmt/core.h>

#include <algorithm>
#include <ranges>

namespace tiltlab {
namespace {

Column identity(const char* name, const char* help, const Names& levels = {}) {
    return {.name = name,
            .role = Role::Identity,
            .type = levels.empty() ? ValueType::Integer : ValueType::Text,
            .help = help,
            .levels = levels};
}

/// A search's columns are told by their names.
void refuseNamesOfSearch(const std::vector<Column>& columns, const SearchSpec& search,
                         const SourceLocation& place) {
    for (const Column& other : columns) {
        if (contains({column::trial, column::objective}, other.name) ||
            (search.hasFront() && (contains({column::generation, column::rescoredTrial}, other.name) ||
                                   other.name.starts_with(column::objectivePrefix)))) {
            throw InputError(place, fmt::format("a search keeps the name {} for a column of its own, so no "
                                                "parameter or metric may be called so",
                                                other.name));
        }
    }
}

} // namespace

Names Plan::agentLabels() const {
    Names labels = labelsOf(experiment_.agents);
    for (const AgentSetup& agent : experiment_.agents) {
        if (agent.searches()) {
            labels.push_back(winnerLabel(agent));
        }
    }
    return labels;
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
               identity(column::agent, "The agent's label", agentLabels()),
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
    const SearchSpec& search = *experiment_.agents[searches_.front().agent].searchSpec;
    for (const Source& source : sources_) {
        if (!experiment_.agents[source.agent].searches()) {
            continue;
        }
        const SourceLocation place = experiment_.origin.at(fmt::format("agent.{}.search", source.agent));
        for (const Objective& objective : search.objectives) {
            checkObjective(objective, resultColumnsOf(*stages_[source.stage].stage, agents_[source.agent]),
                           place);
        }
        refuseNamesOfSearch(schema_.columns, search, place);
    }
    schema_.columns.push_back(identity(column::trial, "Which of its search's trials the run is of"));
    if (search.hasFront()) {
        schema_.columns.push_back(
            identity(column::generation, "Which of its search's generations the trial is of"));
        schema_.columns.push_back(
            identity(column::rescoredTrial, "The trial that the run scores again, on a fresh seed"));
    }
    for (const Objective& objective : search.objectives) {
        const Column metric = *findNamed(schema_.columns, objective.metric);
        schema_.columns.push_back(
            {.name = columnOf(objective, search),
             .unit = metric.unit,
             .help = "Mean " + metric.name +
                     (objective.failure ? ", where a failure counts as " + toText(*objective.failure) : ""),
             .better = objective.maximize ? Better::Higher : Better::Lower,
             .rate = metric.rate,
             .title = search.hasFront() ? Titles().of(metric) : ""});
    }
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
        if (agent.searches() && agent.label.empty()) {
            offer(column::agent, winnerLabel(agent), words + winnerLabel(agent).substr(agent.kind.size()));
        }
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
    if (isSearched(run.number)) {
        addSearchCells(row, run, findNamed(schema_.outcomes, result.outcome)->success);
    }
    return row;
}

void Plan::addSearchCells(Settings& row, const PlannedRun& run, bool succeeded) const {
    const Source& source = sourceOf(*run.block);
    const SearchSpec& search = *experiment_.agents[source.agent].searchSpec;
    if (!source.isWinner) {
        row[column::trial] = static_cast<double>(run.trial);
    }
    if (search.hasFront()) {
        row[source.isWinner ? column::rescoredTrial : column::generation] =
            static_cast<double>(source.isWinner ? run.trial : run.generation);
    }
    for (const Objective& objective : search.objectives) {
        // Among several objectives, a quick fall would otherwise win on those that sum up a risk.
        const bool needsSuccess =
            search.hasFront() || findNamed(schema_.columns, objective.metric)->onlyOnSuccess;
        const Value& value = row.at(objective.metric);
        const bool counts = !isMissing(value) && (succeeded || !needsSuccess);
        row[columnOf(objective, search)] = counts || !objective.failure ? value : Value(*objective.failure);
    }
}

} // namespace tiltlab
