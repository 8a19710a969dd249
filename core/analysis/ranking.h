// Orders settings from best to worst.
#pragma once

#include "core/analysis/running_mean.h"
#include "core/study/run_table.h"

#include <map>

namespace tiltlab {

/// How well one setting did.
struct RankedSetting {
    Row row = 0; ///< of its first run, in the table that had it
    std::int64_t firstRun = 0;
    std::size_t runs = 0;
    std::vector<double> setting; ///< a cell for each of the setting's columns
    std::vector<double> scores;  ///< by the ranking's metrics: a count for a rate, else a mean
    std::vector<double> order;   ///< the same, turned so that less is better and missing is worst
};

Rows successes(const RunTable& table, Rows rows);

/// The values that can make a run or a setting the best.
std::vector<double> countingCells(const RunTable& table, const ColumnData& metric, const Rows& rows);

/// The parameters that tell an agent's settings apart. One whose value comes from the stage is not among
/// them.
Names settingColumns(const RunTable& table, const Rows& rows);

/// Scores settings by runs that may come in parts, so that not all need be in memory at once.
class SettingRanking {
public:
    SettingRanking(Names setting, Names rank) : setting_(std::move(setting)), rank_(std::move(rank)) {}

    /// Every part has the same table, whose runs may have been replaced in between.
    void add(const RunTable& table, const Rows& rows);
    /// The best first; ties stay in the order of their values.
    std::vector<RankedSetting> ranked(const RunTable& table) const;

private:
    struct Tally {
        Row row = 0;
        std::int64_t firstRun = 0;
        std::size_t runs = 0;
        std::vector<RunningMean> metrics;
    };
    /// As groupRows orders its keys: missing comes last.
    struct Ascending {
        bool operator()(const std::vector<double>& a, const std::vector<double>& b) const;
    };

    Names setting_;
    Names rank_;
    std::map<std::vector<double>, Tally, Ascending> tallies_;
};

/// Ranks the settings of runs that are all at hand, the best first.
std::vector<RankedSetting> rankSettings(const RunTable& table, const Rows& rows, const Names& setting,
                                        const Names& rank);

} // namespace tiltlab
