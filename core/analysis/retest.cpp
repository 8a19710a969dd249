#include "core/analysis/retest.h"

#include "core/analysis/compare.h"
#include "core/analysis/group.h"
#include "core/analysis/ranking.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace tiltlab {
namespace {

const std::string bestPrefix = "best: ";
const std::string controlPrefix = "neighbours: ";

/// Settings as points whose coordinates count the steps of each parameter's grid.
class Lattice {
public:
    Lattice(const RunTable& table, const Rows& block) : names_(settingColumns(table, block)) {
        for (const std::string& name : names_) {
            columns_.push_back(&table[name]);
            values_.push_back(distinctCells(table[name], block));
            costs_.push_back(contains(table.schema().weights, name) ? 1 : 2);
        }
    }

    const Names& names() const { return names_; }

    std::vector<std::ptrdiff_t> placeOf(Row row) const {
        std::vector<std::ptrdiff_t> place(names_.size());
        for (std::size_t i = 0; i < place.size(); ++i) {
            place[i] = std::ranges::lower_bound(values_[i], (*columns_[i])[row]) - values_[i].begin();
        }
        return place;
    }

    /// A step on a simplex moves two weights, and counts as much as one step of another parameter.
    std::ptrdiff_t distance(const std::vector<std::ptrdiff_t>& a,
                            const std::vector<std::ptrdiff_t>& b) const {
        std::ptrdiff_t sum = 0;
        for (std::size_t i = 0; i < a.size(); ++i) {
            sum += costs_[i] * (a[i] - b[i]) * (a[i] - b[i]);
        }
        return sum;
    }

    Settings settingOf(Row row) const {
        Settings setting;
        for (const ColumnData* cells : columns_) {
            setting[cells->name] = cells->value(row);
        }
        return setting;
    }

private:
    Names names_;
    std::vector<const ColumnData*> columns_;
    std::vector<std::vector<double>> values_;
    std::vector<int> costs_;
};

/// For each of the best, all the other settings that are equally nearest: six on a simplex. Taking only one
/// of them would lean the control group one way.
Rows neighboursOf(const RunTable& table, const Lattice& lattice, const Rows& best, const Rows& allowed) {
    std::map<std::vector<std::ptrdiff_t>, Row> others;
    for (const Group& setting : groupRows(table, allowed, lattice.names())) {
        others[lattice.placeOf(setting.rows.front())] = setting.rows.front();
    }
    std::ranges::for_each(best, [&](Row row) { others.erase(lattice.placeOf(row)); });

    std::set<Row> neighbours;
    for (const Row row : best) {
        const std::vector<std::ptrdiff_t> centre = lattice.placeOf(row);
        std::ptrdiff_t least = PTRDIFF_MAX;
        Rows nearest;
        for (const auto& [place, other] : others) {
            const std::ptrdiff_t away = lattice.distance(place, centre);
            if (away < least) {
                least = away;
                nearest.clear();
            }
            if (away == least) {
                nearest.push_back(other);
            }
        }
        neighbours.insert(nearest.begin(), nearest.end());
    }
    return {neighbours.begin(), neighbours.end()};
}

Rows within(Rows rows, const Block& block, const RunTable& table) {
    std::erase_if(rows, [&](Row row) { return &table.schema().blockOf(table.id(row).run) != &block; });
    return rows;
}

/// The original agent, on one stage, with these settings and the world's nudge where it has none of its own.
AgentSetup groupOf(const Plan& original, const Block& block, const Lattice& lattice,
                   const std::string& prefix, const Rows& settings) {
    AgentSetup agent{.kind = block.kind,
                     .label = prefix + block.agent + " (" + block.stage + ")",
                     .stages = {block.stage},
                     .file = block.file};
    const PlannedRun first = original.run(block.firstRun);

    for (const Parameter& parameter : parametersOf(*first.stage, first.spec)) {
        const Value& value = parameter.in(first.spec.settings);
        const Settings& perturbation = original.world().info().perturbation;
        if (contains(lattice.names(), parameter.name)) {
            continue;
        }
        if (perturbation.contains(parameter.name) && value == Value(0.0)) {
            agent.set[parameter.name] = perturbation.at(parameter.name);
        } else if (value != parameter.byDefault ||
                   (first.spec.settings.contains(parameter.name) &&
                    contains(first.stage->variableDefaults(), parameter.name))) {
            agent.set[parameter.name] = value;
        }
    }
    addOverrides(agent.set, *first.stage, first.spec);
    std::erase_if(agent.set, [&](const auto& entry) { return contains(lattice.names(), entry.first); });
    std::ranges::transform(settings, std::back_inserter(agent.points),
                           [&](Row row) { return lattice.settingOf(row); });
    return agent;
}

void addEstimation(std::vector<Value>& line, const Estimation& estimation) {
    std::ranges::transform(std::array{estimation.value, estimation.interval.low, estimation.interval.high},
                           std::back_inserter(line), numberOrMissing);
}

} // namespace

Plan planRetest(const StudyReader& study, const Worlds& worlds, const RetestOptions& options) {
    const Plan original = study.plan(worlds);
    const RunTable table = study.runs();
    const Rows candidates = selectRows(table, options.filter);
    Names onSettings = options.filter.clauses;
    std::erase_if(onSettings, [&](const std::string& clause) {
        return table[clauseColumn(table, clause)].role != Role::Parameter;
    });
    const Rows allowed = selectRows(table, {onSettings});

    // The best were chosen for how they met the old seeds, so those would flatter them.
    Experiment retest{.name = original.experiment().name + " retest",
                      .repeats = options.repeats,
                      .seed = (original.experiment().seed + 1) % maxExperimentSeed,
                      .tracks = original.experiment().tracks,
                      .measures = original.experiment().measures,
                      .origin = {.agentFiles = original.agentFiles()}};
    std::vector<LoadedStage> stages;
    for (const Block& block : table.schema().blocks) {
        const Lattice lattice(table, within(table.allRows(), block, table));
        Rows best;
        for (const RankedSetting& standing : rankSettings(table, within(candidates, block, table),
                                                          lattice.names(), rankingOf(table, options.rank))) {
            best.push_back(standing.row);
        }
        best.resize(std::min<std::size_t>(best.size(), options.top));
        const Rows neighbours = neighboursOf(table, lattice, best, within(allowed, block, table));
        if (neighbours.empty()) {
            continue;
        }
        retest.agents.push_back(groupOf(original, block, lattice, bestPrefix, best));
        retest.agents.push_back(groupOf(original, block, lattice, controlPrefix, neighbours));
        if (retest.stages.empty() || retest.stages.back().name() != block.stage) {
            const std::vector<StageChoice>& known = original.experiment().stages;
            const auto stage = std::ranges::find(known, block.stage, &StageChoice::name);
            retest.stages.push_back(*stage);
            stages.push_back(original.stages()[stage - known.begin()]);
        }
    }
    if (retest.agents.empty()) {
        throw InputError(
            candidates.empty()
                ? "no runs are left to retest"
                : fmt::format("no agent has a setting beyond its best {} to compare them with; retest fewer",
                              options.top));
    }
    for (const auto& [name, value] : parseAssignments(options.assignments, parametersOf(retest, stages))) {
        retest.fix(name, value, {"--set"});
    }
    return {std::move(retest), std::move(stages)};
}

bool isRetest(const RunTable& table) {
    const Names& agents = table[column::agent].levels;
    return std::ranges::any_of(agents, [&](const std::string& label) {
        return label.starts_with(bestPrefix) &&
               contains(agents, controlPrefix + label.substr(bestPrefix.size()));
    });
}

std::vector<Table> retestTables(const RunTable& table, const Rows& rows, double level) {
    const ColumnData& metric = metricOrDefault(table, {});
    const Names keys = blockColumns(table);
    const Names setting = settingColumns(table, rows);
    const std::string intervals = fmt::format("{}, with {}% intervals", metric.name, rounded(level * 100));
    Table groups{"retest",
                 "The best settings and their neighbours, run again: " + intervals,
                 {keys.begin(), keys.end() - 1},
                 {},
                 keys.size()};
    groups.columns.insert(groups.columns.end(),
                          {"group", "settings", "runs", "value", "low", "high", "p", "note"});
    Table each{"retest_settings",
               "Each of the best settings, run again: " + intervals,
               keys,
               {},
               keys.size() + setting.size()};
    each.columns.insert(each.columns.end(), setting.begin(), setting.end());
    each.columns.insert(each.columns.end(), {"runs", "value", "low", "high", "first_run"});

    const std::vector<Group> blocks = groupRows(table, rows, keys);
    for (const Group& best : blocks) {
        const std::vector<Value> key = valuesOf(table, keys, best.rows.front());
        const std::string label = toText(key.back());
        std::vector<Value> controlKey = key;
        controlKey.back() = controlPrefix + label.substr(std::min(label.size(), bestPrefix.size()));
        const auto control = std::ranges::find(blocks, controlKey, [&](const Group& block) {
            return valuesOf(table, keys, block.rows.front());
        });
        if (!label.starts_with(bestPrefix) || control == blocks.end()) {
            continue;
        }
        for (const Group* group : {&best, &*control}) {
            const Estimation rate = estimate(sampleOf(table, group->rows, metric), Statistic::Mean, level);
            std::vector<Value>& line = groups.rows.emplace_back(valuesOf(table, keys, group->rows.front()));
            line.insert(line.end(), {static_cast<double>(groupRows(table, group->rows, setting).size()),
                                     static_cast<double>(rate.n)});
            addEstimation(line, rate);
            line.insert(line.end(), {Value(), fewSeedsWarning(rate.tooFew)});
        }
        const Comparison pair = compareRuns(table, best.rows, control->rows, metric, level);
        std::vector<Value>& line = groups.rows.emplace_back(key);
        line.back() = "difference";
        line.resize(line.size() + 2);
        addEstimation(line, {.value = pair.difference.value, .interval = pair.difference.interval});
        line.insert(line.end(), {numberOrMissing(pair.difference.p),
                                 pair.declined.empty() ? pair.difference.test : pair.declined});

        for (const Group& own : groupRows(table, best.rows, setting)) {
            std::vector<Value>& values = each.rows.emplace_back(
                valuesOf(table, {each.columns.begin(), each.columns.end() - 5}, own.rows.front()));
            values.emplace_back(static_cast<double>(own.rows.size()));
            addEstimation(values, estimate(sampleOf(table, own.rows, metric), Statistic::Mean, level));
            values.emplace_back(static_cast<double>(table.id(own.rows.front()).run));
        }
    }
    return {groups, each};
}

} // namespace tiltlab
