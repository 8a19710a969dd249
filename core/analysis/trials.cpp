#include "core/analysis/trials.h"

#include "core/analysis/group.h"
#include "core/analysis/statistics.h"

#include <fmt/core.h>

#include <algorithm>

namespace tiltlab {

bool hasSearch(const RunTable& table) {
    const ColumnData* trial = table.find(column::trial);
    return trial != nullptr && trial->role == Role::Identity;
}

std::vector<Trial> recordTrials(const RunTable& table, const Rows& rows) {
    const ColumnData& objective = table[column::objective];
    const double sign = objective.better == Better::Higher ? -1 : 1;
    const std::vector<Group> trials = groupRows(table, rows, {column::trial});
    std::size_t whole = 0;
    std::ranges::for_each(trials, [&](const Group& trial) { whole = std::max(whole, trial.rows.size()); });
    std::vector<Trial> records;
    for (const auto& [key, own] : trials) {
        const std::vector<double> values = presentCells(objective, own);
        if (values.size() == whole &&
            (records.empty() || sign * mean(values) < sign * records.back().objective)) {
            records.push_back({key.front(), mean(values), own});
        }
    }
    return records;
}

Table winnersTable(const RunTable& table, const Rows& rows, double level) {
    const ColumnData& objective = table[column::objective];
    Names keys = blockColumns(table);
    std::erase(keys, column::stage);
    Names setting = table.schema().namesWith(Role::Parameter);
    std::erase_if(setting, [&](const std::string& name) { return !varies(table[name], table.allRows()); });
    // A winner is scored over its sweeps, which are no part of its setting.
    Rows fresh = rows;
    std::erase_if(fresh, [&, &trial = table[column::trial]](Row row) { return !std::isnan(trial[row]); });
    for (const Group& winner : groupRows(table, fresh, keys)) {
        std::erase_if(setting, [&](const std::string& name) { return varies(table[name], winner.rows); });
    }
    Table winners{"search",
                  fmt::format("Each search's winner, scored again on fresh seeds: {}, with {}% intervals",
                              lowerCase(objective.help.substr(0, 1)) + objective.help.substr(1),
                              rounded(level * 100)),
                  keys,
                  {},
                  keys.size()};
    std::ranges::copy(setting, std::back_inserter(keys));
    winners.columns = keys;
    winners.columns.insert(winners.columns.end(), {"runs", "value", "low", "high", "first_run"});
    for (const Group& agent :
         groupRows(table, rows, {keys.begin(), keys.begin() + std::ssize(keys) - std::ssize(setting)})) {
        const Row first = agent.rows.front();
        const Estimation score = estimate(sampleOf(table, agent.rows, objective), Statistic::Mean, level);
        if (std::isnan(table[column::trial][first]) && score.n > 0) {
            std::vector<Value>& line = winners.rows.emplace_back(valuesOf(table, keys, first));
            line.insert(line.end(),
                        {static_cast<double>(score.n), score.value, numberOrMissing(score.interval.low),
                         numberOrMissing(score.interval.high), static_cast<double>(table.id(first).run)});
        }
    }
    return winners;
}

} // namespace tiltlab
