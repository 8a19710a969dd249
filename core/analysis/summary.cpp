#include "core/analysis/summary.h"

#include "core/analysis/group.h"
#include "core/analysis/ranking.h"
#include "core/analysis/retest.h"
#include "core/analysis/statistics.h"
#include "core/analysis/trials.h"
#include "core/base/error.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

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
    const Cells& outcome = table[column::outcome];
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

Value bestOf(const RunTable& table, const Cells& metric, const Rows& rows) {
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
            const Cells& metric = table[name];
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

/// The best setting within each group, with the number of settings that did exactly as well.
void addBest(Table& result, const RunTable& table, const Rows& rows, const Names& within, const Names& rank) {
    const Names setting = settingColumns(table, rows);
    const Names keys = concatenated(within, setting);
    result.columns = concatenated(concatenated(concatenated(keys, {"runs"}), rank), {"ties", "first_run"});
    result.keyColumns = keys.size();

    for (const Group& group : groupRows(table, rows, within)) {
        const std::vector<Standing> standings = rankSettings(table, group.rows, setting, rank);
        const Standing& best = standings.front();
        const auto ties = static_cast<double>(std::ranges::count(standings, best.order, &Standing::order));
        std::vector<Value>& line = result.rows.emplace_back(valuesOf(table, keys, best.row));
        line.emplace_back(static_cast<double>(best.runs));
        for (std::size_t i = 0; i < rank.size(); ++i) {
            line.push_back(
                numberOrMissing(best.scores[i] / (table[rank[i]].rate ? static_cast<double>(best.runs) : 1)));
        }
        line.insert(line.end(), {ties, static_cast<double>(table.id(best.row).run)});
    }
}

} // namespace

std::vector<Table> summarize(const RunTable& table, const Rows& rows, const SummaryOptions& options) {
    const Names by = options.by.empty() ? concatenated(blockColumns(table), {column::outcome}) : options.by;
    const Names rank = rankingOf(table, options.rank);
    std::ranges::for_each(options.metrics, [&](const std::string& name) { metricOrDefault(table, name); });
    const auto metrics = [&](bool withRates) {
        const std::optional<bool> rates = withRates ? std::nullopt : std::optional(false);
        return options.metrics.empty() ? headlineMetrics(table, rates) : options.metrics;
    };

    std::vector<Table> tables{completionTable(table, rows, without(by, {column::outcome})),
                              // Within one outcome a rate is all 0 or all 1.
                              metricsTable(table, rows, by, metrics(!contains(by, column::outcome)))};
    if (Table baselines = baselinesTable(table, rows, metrics(true)); !baselines.rows.empty()) {
        tables.push_back(std::move(baselines));
    }
    if (isRetest(table)) {
        std::ranges::move(retestTables(table, rows, 0.95), std::back_inserter(tables));
    }
    if (hasSearch(table)) {
        tables.push_back(winnersTable(table, rows, 0.95));
    }
    if (rank.empty()) {
        return tables;
    }

    const std::string ranked = ", by " + joined(rank, ", then ");
    addBest(tables.emplace_back(Table{"best", "Best setting on each stage" + ranked}), table, rows,
            blockColumns(table), rank);
    if (varies(table[column::stage], rows)) {
        addBest(tables.emplace_back(Table{"best_overall", "Best setting across stages" + ranked}), table,
                rows, without(blockColumns(table), {column::stage}), rank);
    }
    return tables;
}

} // namespace tiltlab
