#include "core/analysis/summary.h"

#include "core/analysis/group.h"
#include "core/analysis/statistics.h"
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

std::vector<Value> valuesOf(const RunTable& table, const Names& columns, Row row) {
    std::vector<Value> values;
    for (const std::string& name : columns) {
        values.push_back(table[name].value(row));
    }
    return values;
}

Rows successes(const RunTable& table, Rows rows) {
    std::erase_if(rows, [&](Row row) { return !table.succeeded(row); });
    return rows;
}

/// The values that can make a run or a setting the best.
std::vector<double> countingCells(const RunTable& table, const Cells& metric, const Rows& rows) {
    return presentCells(metric, metric.onlyOnSuccess ? successes(table, rows) : rows);
}

const Cells& numericColumn(const RunTable& table, const std::string& name) {
    if (!table[name].isNumeric()) {
        throw InputError(fmt::format("{} does not hold numbers; the metrics are {}", name,
                                     joined(table.schema().namesWith(Role::Metric))));
    }
    return table[name];
}

Table completionTable(const RunTable& table, const Rows& rows, const Names& by) {
    const Cells& outcome = table[column::outcome];
    Table result{
        "completion", "Outcomes", concatenated(concatenated(by, {"runs"}), outcome.levels), {}, by.size()};
    result.columns.emplace_back("success_rate");
    for (const Group& group : groupRows(table, rows, by)) {
        std::vector<Value>& line = result.rows.emplace_back(valuesOf(table, by, group.rows.front()));
        const auto runs = static_cast<double>(group.rows.size());
        line.emplace_back(runs);
        for (std::size_t level = 0; level < outcome.levels.size(); ++level) {
            const auto ended = [&](Row row) { return outcome[row] == static_cast<double>(level); };
            line.emplace_back(static_cast<double>(std::ranges::count_if(group.rows, ended)));
        }
        line.emplace_back(static_cast<double>(successes(table, group.rows).size()) / runs);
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

/// How well one setting did.
struct Standing {
    Row row = 0; ///< its first run
    std::size_t runs = 0;
    std::vector<double> scores; ///< a count for a rate, else a mean
    std::vector<double> order;  ///< the same, turned so that less is better and missing is worst
};

Standing standingOf(const RunTable& table, const Rows& rows, const std::vector<const Cells*>& ranking) {
    Standing standing{rows.front(), rows.size()};
    for (const Cells* metric : ranking) {
        const std::vector<double> values = countingCells(table, *metric, rows);
        const double score = metric->rate ? std::accumulate(values.begin(), values.end(), 0.0) : mean(values);
        const double sign = metric->better == Better::Higher ? -1 : 1;
        standing.scores.push_back(score);
        standing.order.push_back(std::isnan(score) ? std::numeric_limits<double>::infinity() : sign * score);
    }
    return standing;
}

/// The best setting within each group, with the number of settings that did exactly as well.
void addBest(Table& result, const RunTable& table, const Rows& rows, const Names& within, const Names& rank) {
    std::vector<const Cells*> ranking;
    for (const std::string& name : rank) {
        ranking.push_back(&table[name]);
    }
    // A parameter whose value comes from the stage is no part of a setting.
    Names setting = without(table.schema().namesWith(Role::Parameter), within);
    const std::vector<Group> blocks = groupRows(table, rows, concatenated(within, {column::stage}));
    std::erase_if(setting, [&](const std::string& name) {
        return std::ranges::none_of(blocks,
                                    [&](const Group& block) { return varies(table[name], block.rows); });
    });
    const Names keys = concatenated(within, setting);
    result.columns = concatenated(concatenated(concatenated(keys, {"runs"}), rank), {"ties", "first_run"});
    result.keyColumns = keys.size();

    for (const Group& group : groupRows(table, rows, within)) {
        Standing best;
        double ties = 0;
        for (const Group& candidate : groupRows(table, group.rows, setting)) {
            Standing standing = standingOf(table, candidate.rows, ranking);
            if (ties == 0 || standing.order < best.order) {
                best = std::move(standing);
                ties = 1;
            } else if (standing.order == best.order) {
                ++ties;
            }
        }
        std::vector<Value>& line = result.rows.emplace_back(valuesOf(table, keys, best.row));
        line.emplace_back(static_cast<double>(best.runs));
        std::ranges::transform(best.scores, std::back_inserter(line), numberOrMissing);
        line.insert(line.end(), {ties, static_cast<double>(table.id(best.row).run)});
    }
}

SummaryOptions withDefaults(const RunTable& table, SummaryOptions options) {
    if (options.by.empty()) {
        options.by = {column::stage, column::agent, column::outcome};
        if (table.find(column::study) != nullptr) {
            options.by.insert(options.by.begin(), column::study);
        }
    }
    if (options.metrics.empty()) {
        for (const Cells& cells : table.columns()) {
            // Within one outcome a rate is all 0 or all 1.
            if (cells.headline && !(cells.rate && contains(options.by, column::outcome))) {
                options.metrics.push_back(cells.name);
            }
        }
    }
    if (options.rank.empty()) {
        options.rank = table.schema().ranking;
    }
    for (const std::string& name : options.metrics) {
        numericColumn(table, name);
    }
    for (const std::string& name : options.rank) {
        if (numericColumn(table, name).better == Better::Neither) {
            throw InputError(
                fmt::format("cannot rank by {}, since neither more nor less of it is better", name));
        }
    }
    return options;
}

} // namespace

std::vector<Table> summarize(const RunTable& table, const Rows& rows, const SummaryOptions& options) {
    const auto [by, metrics, rank] = withDefaults(table, options);
    std::vector<Table> tables{completionTable(table, rows, without(by, {column::outcome})),
                              metricsTable(table, rows, by, metrics)};

    const Names agent =
        table.find(column::study) != nullptr ? Names{column::study, column::agent} : Names{column::agent};
    const std::string ranked = ", by " + joined(rank, ", then ");
    addBest(tables.emplace_back(Table{"best", "Best setting on each stage" + ranked}), table, rows,
            concatenated({column::stage}, agent), rank);
    if (varies(table[column::stage], rows)) {
        addBest(tables.emplace_back(Table{"best_overall", "Best setting across stages" + ranked}), table,
                rows, agent, rank);
    }
    return tables;
}

} // namespace tiltlab
