#include "core/analysis/ranking.h"

#include "core/analysis/group.h"
#include "core/analysis/statistics.h"

#include <algorithm>
#include <numeric>

namespace tiltlab {

Rows successes(const RunTable& table, Rows rows) {
    std::erase_if(rows, [&](Row row) { return !table.succeeded(row); });
    return rows;
}

std::vector<double> countingCells(const RunTable& table, const Cells& metric, const Rows& rows) {
    return presentCells(metric, metric.onlyOnSuccess ? successes(table, rows) : rows);
}

Names settingColumns(const RunTable& table, const Rows& rows) {
    Names setting = table.schema().namesWith(Role::Parameter);
    const std::vector<Group> blocks = groupRows(table, rows, blockColumns(table));
    std::erase_if(setting, [&](const std::string& name) {
        return std::ranges::none_of(blocks,
                                    [&](const Group& block) { return varies(table[name], block.rows); });
    });
    return setting;
}

std::vector<Standing> rankSettings(const RunTable& table, const Rows& rows, const Names& setting,
                                   const Names& rank) {
    std::vector<const Cells*> metrics;
    std::ranges::transform(rank, std::back_inserter(metrics),
                           [&](const std::string& name) { return &table[name]; });
    std::vector<Standing> standings;
    for (const Group& group : groupRows(table, rows, setting)) {
        Standing& standing = standings.emplace_back(Standing{group.rows.front(), group.rows.size()});
        for (const Cells* metric : metrics) {
            const std::vector<double> values = countingCells(table, *metric, group.rows);
            const double score = metric->rate ? std::reduce(values.begin(), values.end()) : mean(values);
            const double sign = metric->better == Better::Higher ? -1 : 1;
            standing.scores.push_back(score);
            standing.order.push_back(std::isnan(score) ? std::numeric_limits<double>::infinity()
                                                       : sign * score);
        }
    }
    std::ranges::stable_sort(standings, {}, &Standing::order);
    return standings;
}

} // namespace tiltlab
