#include "core/analysis/trials.h"

#include "core/analysis/group.h"
#include "core/analysis/statistics.h"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>

namespace tiltlab {
namespace {

double costOf(const ColumnData& objective, double value) {
    return objective.better == Better::Higher ? -value : value;
}

/// A winner is scored over its sweeps, which are no part of its setting.
Names settingOf(const RunTable& table, const std::vector<Group>& winners) {
    Names setting = table.schema().namesWith(Role::Parameter);
    std::erase_if(setting, [&](const std::string& name) {
        return !varies(table[name], table.allRows()) ||
               std::ranges::any_of(winners,
                                   [&](const Group& winner) { return varies(table[name], winner.rows); });
    });
    return setting;
}

std::string titleOfWinners(const RunTable& table, double level) {
    Names means;
    for (const std::string& name : table.schema().objectives()) {
        means.push_back(inSentence(table[name].help));
    }
    return fmt::format("Each search's {}, scored again on fresh seeds: {}, with {}% intervals",
                       hasFront(table) ? "front" : "winner", joined(means, "; "), rounded(level * 100));
}

} // namespace

bool hasFront(const RunTable& table) {
    return table.schema().objectives().size() > 1;
}

Names searchColumns(const RunTable& table) {
    Names keys = blockColumns(table);
    std::erase(keys, column::stage);
    return keys;
}

std::vector<Trial> wholeTrials(const RunTable& table, const Rows& rows) {
    const Names objectives = table.schema().objectives();
    std::vector<Group> groups = groupRows(table, rows, {column::trial});
    std::erase_if(groups, [](const Group& group) { return std::isnan(group.key.front()); });
    std::size_t whole = 0;
    std::ranges::for_each(groups, [&](const Group& trial) { whole = std::max(whole, trial.rows.size()); });

    std::vector<Trial> trials;
    for (auto& [key, own] : groups) {
        Costs costs;
        for (const std::string& name : objectives) {
            if (const std::vector<double> values = presentCells(table[name], own); values.size() == whole) {
                costs.push_back(costOf(table[name], mean(values)));
            }
        }
        if (costs.size() == objectives.size()) {
            trials.push_back({key.front(), std::move(costs), std::move(own)});
        }
    }
    return trials;
}

Table winnersTable(const RunTable& table, const Rows& rows, double level) {
    const Names objectives = table.schema().objectives();
    const bool several = hasFront(table);
    Names keys = searchColumns(table);
    if (several) {
        keys.emplace_back(column::rescoredTrial);
    }
    Rows fresh = rows;
    std::erase_if(fresh, [&, &trial = table[column::trial]](Row row) { return !std::isnan(trial[row]); });
    const std::vector<Group> groups = groupRows(table, fresh, keys);

    Table winners{"search", titleOfWinners(table, level), {}, {}, keys.size()};
    std::ranges::copy(settingOf(table, groups), std::back_inserter(keys));
    winners.columns = keys;
    winners.columns.emplace_back("runs");
    for (const std::string& name : objectives) {
        const std::string metric = several ? name.substr(column::objectivePrefix.size()) : "";
        std::ranges::copy(several ? Names{metric, metric + "_low", metric + "_high"}
                                  : Names{"value", "low", "high"},
                          std::back_inserter(winners.columns));
    }
    winners.columns.emplace_back("first_run");

    for (const Group& winner : groups) {
        std::vector<Value> scores;
        std::int64_t runs = 0;
        for (const std::string& name : objectives) {
            const Estimation score =
                estimate(sampleOf(table, winner.rows, table[name]), Statistic::Mean, level);
            scores.insert(scores.end(), {numberOrMissing(score.value), numberOrMissing(score.interval.low),
                                         numberOrMissing(score.interval.high)});
            runs = std::max(runs, score.n);
        }
        if (runs > 0) { // an agent without a search has no objective
            std::vector<Value>& line = winners.rows.emplace_back(valuesOf(table, keys, winner.rows.front()));
            line.emplace_back(static_cast<double>(runs));
            std::ranges::move(scores, std::back_inserter(line));
            line.emplace_back(static_cast<double>(table.id(winner.rows.front()).run));
        }
    }
    return winners;
}

} // namespace tiltlab
