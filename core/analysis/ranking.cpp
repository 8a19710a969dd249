#include "core/analysis/ranking.h"

#include "core/analysis/group.h"

#include <algorithm>
#include <cmath>

namespace tiltlab {
namespace {

std::vector<const ColumnData*> columnsNamed(const RunTable& table, const Names& names) {
    std::vector<const ColumnData*> columns(names.size());
    std::ranges::transform(names, columns.begin(), [&](const std::string& name) { return &table[name]; });
    return columns;
}

} // namespace

Rows successes(const RunTable& table, Rows rows) {
    std::erase_if(rows, [&](Row row) { return !table.succeeded(row); });
    return rows;
}

std::vector<double> countingCells(const RunTable& table, const ColumnData& metric, const Rows& rows) {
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

bool SettingRanking::Ascending::operator()(const std::vector<double>& a, const std::vector<double>& b) const {
    return std::ranges::lexicographical_compare(
        a, b, [](double one, double other) { return std::isnan(other) ? !std::isnan(one) : one < other; });
}

void SettingRanking::add(const RunTable& table, const Rows& rows) {
    const std::vector<const ColumnData*> metrics = columnsNamed(table, rank_);
    for (Group& group : groupRows(table, rows, setting_)) {
        Tally& tally = tallies_[std::move(group.key)];
        if (tally.runs == 0) {
            tally.row = group.rows.front();
            tally.firstRun = table.id(tally.row).run;
            tally.metrics.resize(metrics.size());
        }
        tally.runs += group.rows.size();
        for (std::size_t i = 0; i < metrics.size(); ++i) {
            for (const double value : countingCells(table, *metrics[i], group.rows)) {
                tally.metrics[i].add(value);
            }
        }
    }
}

std::vector<RankedSetting> SettingRanking::ranked(const RunTable& table) const {
    const std::vector<const ColumnData*> metrics = columnsNamed(table, rank_);
    std::vector<RankedSetting> all;
    all.reserve(tallies_.size());
    for (const auto& [setting, tally] : tallies_) {
        RankedSetting& standing =
            all.emplace_back(RankedSetting{tally.row, tally.firstRun, tally.runs, setting});
        for (std::size_t i = 0; i < metrics.size(); ++i) {
            const double score = metrics[i]->rate ? tally.metrics[i].sum() : tally.metrics[i].mean();
            const double sign = metrics[i]->better == Better::Higher ? -1 : 1;
            standing.scores.push_back(score);
            standing.order.push_back(std::isnan(score) ? std::numeric_limits<double>::infinity()
                                                       : sign * score);
        }
    }
    std::ranges::stable_sort(all, {}, &RankedSetting::order);
    return all;
}

std::vector<RankedSetting> rankSettings(const RunTable& table, const Rows& rows, const Names& setting,
                                        const Names& rank) {
    SettingRanking board(setting, rank);
    board.add(table, rows);
    return board.ranked(table);
}

} // namespace tiltlab
