#include "core/analysis/summary.h"

#include "core/analysis/group.h"
#include "core/analysis/hypervolume.h"
#include "core/analysis/ranking.h"
#include "core/analysis/retest.h"
#include "core/analysis/statistics.h"
#include "core/study/study_reader.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace tiltlab {
namespace {

Names concatenated(Names first, const Names& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

Names without(Names names, const Names& unwanted) {
    std::erase_if(names, [&](const std::string& name) { return contains(unwanted, name); });
    return names;
}

Table completionTable(const RunTable& table, const Rows& rows, const Names& by) {
    const ColumnData& outcome = table[column::outcome];
    Table result{
        "completion", "Outcomes", concatenated(concatenated(by, {"runs"}), outcome.levels), {}, by.size()};
    const bool canFail = outcome.levels.size() > 1; // imported runs may not say
    if (canFail) {
        result.columns.emplace_back("success_rate");
    }
    for (const Group& group : groupRows(table, rows, by)) {
        std::vector<Value>& line = result.rows.emplace_back(valuesOf(table, by, group.rows.front()));
        const auto runs = static_cast<double>(group.rows.size());
        line.emplace_back(runs);
        for (std::size_t level = 0; level < outcome.levels.size(); ++level) {
            const auto ended = [&](Row row) { return outcome[row] == static_cast<double>(level); };
            line.emplace_back(static_cast<double>(std::ranges::count_if(group.rows, ended)));
        }
        if (canFail) {
            line.emplace_back(static_cast<double>(successes(table, group.rows).size()) / runs);
        }
    }
    return result;
}

Value bestOf(const RunTable& table, const ColumnData& metric, const Rows& rows) {
    const std::vector<double> values = countingCells(table, metric, rows);
    if (values.empty() || metric.better == Better::Neither) {
        return {};
    }
    return metric.better == Better::Lower ? std::ranges::min(values) : std::ranges::max(values);
}

Table metricsTable(const RunTable& table, const Rows& rows, const Names& by, const Names& metrics) {
    Table result{
        "metrics", "Metrics", concatenated(by, {"metric", "n", "mean", "median", "best"}), {}, by.size()};
    for (const Group& group : groupRows(table, rows, by)) {
        for (const std::string& name : metrics) {
            const ColumnData& metric = table[name];
            std::vector<double> values = presentCells(metric, group.rows);
            std::vector<Value>& line = result.rows.emplace_back(valuesOf(table, by, group.rows.front()));
            line.insert(line.end(),
                        {name, static_cast<double>(values.size()), numberOrMissing(mean(values)),
                         numberOrMissing(quantile(values, 0.5)), bestOf(table, metric, group.rows)});
        }
    }
    return result;
}

/// The agents that have one setting alone, as the thesis lists its baselines.
Table baselinesTable(const RunTable& table, const Rows& rows, const Names& metrics) {
    const Names keys = blockColumns(table);
    Table result{"baselines",
                 "Baselines: the means of agents with one setting",
                 concatenated(concatenated(keys, {"runs"}), metrics),
                 {},
                 keys.size()};
    result.columns.emplace_back("first_run");
    for (const Group& group : groupRows(table, rows, keys)) {
        if (settingColumns(table, group.rows).empty()) {
            std::vector<Value>& line = result.rows.emplace_back(valuesOf(table, keys, group.rows.front()));
            line.emplace_back(static_cast<double>(group.rows.size()));
            for (const std::string& name : metrics) {
                line.push_back(numberOrMissing(mean(presentCells(table[name], group.rows))));
            }
            line.emplace_back(static_cast<double>(table.id(group.rows.front()).run));
        }
    }
    return result;
}

/// "completion", "metrics" and "baselines", even if they have no rows.
std::vector<Table> overview(const RunTable& table, const Rows& rows, const SummaryOptions& options) {
    const Names by = options.by.empty() ? concatenated(blockColumns(table), {column::outcome}) : options.by;
    const auto metrics = [&](bool withRates) {
        const std::optional<bool> rates = withRates ? std::nullopt : std::optional(false);
        return options.metrics.empty() ? headlineMetrics(table, rates) : options.metrics;
    };
    return {completionTable(table, rows, without(by, {column::outcome})),
            // Within one outcome a rate is all 0 or all 1.
            metricsTable(table, rows, by, metrics(!contains(by, column::outcome))),
            baselinesTable(table, rows, metrics(true))};
}

void dropEmptyBaselines(std::vector<Table>& tables) {
    std::erase_if(tables, [](const Table& table) { return table.name == "baselines" && table.rows.empty(); });
}

/// For the best setting `within` each group. It has no rows yet.
Table bestTable(const Names& within, const Names& setting, const Names& rank) {
    const bool eachStage = contains(within, column::stage);
    const Names keys = concatenated(within, setting);
    return {eachStage ? "best" : "best_overall",
            (eachStage ? "Best setting on each stage, by " : "Best setting across stages, by ") +
                joined(rank, ", then "),
            concatenated(concatenated(concatenated(keys, {"runs"}), rank), {"ties", "first_run"}),
            {},
            keys.size()};
}

/// The best setting of one group, with the number of settings that did exactly as well.
void addBest(Table& result, const RunTable& table, std::vector<Value> group,
             const std::vector<RankedSetting>& ranked) {
    std::vector<Value>& line = result.rows.emplace_back(std::move(group));
    const auto nextColumn = [&]() -> const ColumnData& { return table[result.columns[line.size()]]; };
    const RankedSetting& best = ranked.front();
    const auto runs = static_cast<double>(best.runs);
    for (const double cell : best.setting) {
        line.push_back(nextColumn().decode(cell));
    }
    line.emplace_back(runs);
    for (const double score : best.scores) {
        line.push_back(numberOrMissing(nextColumn().rate ? score / runs : score));
    }
    line.emplace_back(static_cast<double>(std::ranges::count(ranked, best.order, &RankedSetting::order)));
    line.emplace_back(static_cast<double>(best.firstRun));
}

Table bestWithin(const RunTable& table, const Rows& rows, const Names& within, const Names& rank) {
    // The easiest variant of a stage is no setting of the agent.
    const Names setting = without(settingColumns(table, rows), variantColumns(table, rows));
    Table result = bestTable(within, setting, rank);
    for (const Group& group : groupRows(table, rows, within)) {
        addBest(result, table, valuesOf(table, within, group.rows.front()),
                rankSettings(table, group.rows, setting, rank));
    }
    return result;
}

/// Without runs, and without the columns that no table of a grid's summary shows.
RunTable narrowTable(Schema schema) {
    std::erase_if(schema.columns, [&](const Column& declared) {
        return contains({column::repeat, column::seed, column::hash}, declared.name) ||
               (declared.role == Role::Metric && !declared.headline &&
                !contains(schema.ranking, declared.name));
    });
    return RunTable(std::move(schema));
}

/// Reads the blocks into `part` in turn.
void addBestOfBlocks(std::vector<Table>& tables, const StudyReader& study, RunTable& part,
                     const Names& setting, bool acrossStages) {
    const Names& rank = study.schema().ranking;
    Table best = bestTable({column::stage, column::agent}, setting, rank);
    std::map<std::string, SettingRanking> byAgent;
    for (const Block& block : study.schema().blocks) {
        study.readBlock(block, part);
        const Rows rows = part.allRows();
        if (rows.empty()) {
            continue;
        }
        addBest(best, part, {block.stage, block.agent}, rankSettings(part, rows, setting, rank));
        if (acrossStages) {
            byAgent.try_emplace(block.agent, setting, rank).first->second.add(part, rows);
        }
    }
    tables.push_back(std::move(best));
    if (!acrossStages) {
        return;
    }
    Table& overall = tables.emplace_back(bestTable({column::agent}, setting, rank));
    for (const std::string& agent : part[column::agent].levels) {
        if (const auto board = byAgent.find(agent); board != byAgent.end()) {
            addBest(overall, part, {Value(agent)}, board->second.ranked(part));
        }
    }
}

} // namespace

std::vector<Table> summarize(const RunTable& table, const Rows& rows, const SummaryOptions& options) {
    const Names rank = rankingOf(table, options.rank);
    std::ranges::for_each(options.metrics, [&](const std::string& name) { metricOrDefault(table, name); });

    const bool poolsStudies = !options.by.empty() && !contains(options.by, column::study);
    std::vector<Table> tables = overview(table, poolsStudies ? countedOnce(table, rows) : rows, options);
    dropEmptyBaselines(tables);
    if (isRetest(table)) {
        std::ranges::move(retestTables(table, rows, 0.95), std::back_inserter(tables));
    }
    if (table.schema().hasSearch()) {
        tables.push_back(winnersTable(table, rows, 0.95));
    }
    if (hasFront(table)) {
        tables.push_back(hypervolumeTable(table, rows));
    }
    if (rank.empty()) {
        return tables;
    }
    constexpr std::size_t mostVariants = 50;
    const Names variables = variantColumns(table, rows);
    const bool areFew =
        !table.schema().hasSearch() && groupRows(table, rows, variables).size() <= mostVariants;
    tables.push_back(
        bestWithin(table, rows, concatenated(blockColumns(table), areFew ? variables : Names()), rank));
    if (varies(table[column::stage], rows) || (areFew && !variables.empty())) {
        tables.push_back(bestWithin(table, rows, without(blockColumns(table), {column::stage}), rank));
    }
    return tables;
}

Table meansTable(const RunTable& table, const Rows& rows, const SummaryOptions& options, double level) {
    const Names by = options.by.empty() ? blockColumns(table) : options.by;
    const Names metrics = options.metrics.empty() ? headlineMetrics(table) : options.metrics;
    Table result{"means",
                 fmt::format("Means, with {}% intervals", rounded(level * 100)),
                 concatenated(by, {"runs"}),
                 {},
                 by.size()};
    for (const std::string& name : metrics) {
        result.columns.insert(result.columns.end(),
                              {metricOrDefault(table, name).name, name + "_low", name + "_high"});
        if (table[name].onlyOnSuccess && successes(table, rows).size() < rows.size() &&
            !contains(by, column::outcome)) {
            result.note = "Failed runs are included.";
        }
    }
    for (const Group& group :
         groupRows(table, contains(by, column::study) ? rows : countedOnce(table, rows), by)) {
        std::vector<Value>& line = result.rows.emplace_back(valuesOf(table, by, group.rows.front()));
        line.emplace_back(static_cast<double>(group.rows.size()));
        for (const std::string& name : metrics) {
            const Estimation found =
                estimate(sampleOf(table, group.rows, table[name]), Statistic::Mean, level);
            line.insert(line.end(), {numberOrMissing(found.value), numberOrMissing(found.interval.low),
                                     numberOrMissing(found.interval.high)});
        }
    }
    return result;
}

std::vector<Table> summarize(const StudyReader& study) {
    const Schema& schema = study.schema();
    RunTable part = narrowTable(schema);
    if (schema.imported() || isRetest(part) || part.schema().hasSearch() ||
        std::ranges::any_of(schema.columns, isStageVariable, &Column::name)) {
        const RunTable table = study.runs();
        return summarize(table, table.allRows());
    }

    std::vector<Table> tables = overview(part, {}, {});
    Names varied;
    Names stages;
    for (const Block& block : schema.blocks) {
        study.readBlock(block, part);
        const Rows rows = part.allRows();
        std::vector<Table> own = overview(part, rows, {});
        for (std::size_t i = 0; i < tables.size(); ++i) {
            std::ranges::move(own[i].rows, std::back_inserter(tables[i].rows));
        }
        for (const std::string& name : settingColumns(part, rows)) {
            addOnce(varied, name);
        }
        if (!rows.empty()) {
            addOnce(stages, block.stage);
        }
    }
    dropEmptyBaselines(tables);

    // Only now is it known which parameters tell settings apart, so ranking takes a second reading.
    if (!schema.ranking.empty()) {
        Names setting = schema.namesWith(Role::Parameter);
        std::erase_if(setting, [&](const std::string& name) { return !contains(varied, name); });
        addBestOfBlocks(tables, study, part, setting, stages.size() > 1);
    }
    return tables;
}

} // namespace tiltlab
