#include "core/analysis/scores.h"

#include "core/analysis/group.h"
#include "core/analysis/ranking.h"
#include "core/analysis/statistics.h"

#include <fmt/core.h>

#include <cmath>

namespace tiltlab {
namespace {

constexpr std::size_t mostEntrants = 200;

class Scorer {
public:
    Scorer(const RunTable& table, const Rows& rows, const ColumnData& metric, const ScoreOptions& options,
           Better better)
        : table_(table), metric_(metric), scores_{options, static_cast<const Column&>(metric)} {
        scores_.score.better = better == Better::Neither ? Better::Higher : better;
        if (better == Better::Neither) {
            scores_.method.push_back(fmt::format("More {} is taken to be better", metric.name));
        }
        const std::vector<Group> entrants = groupRows(table, rows, options.by);
        if (entrants.size() > mostEntrants) {
            throw InputError(fmt::format("{} has {} values, and at most {} can be ranked; filter the runs",
                                         listed(options.by), entrants.size(), mostEntrants));
        }
        for (const Group& entrant : entrants) {
            scores_.entrants.push_back({nameOf(table, options.by, entrant.rows.front())});
        }
        if (!options.yardstick.empty() && findNamed(scores_.entrants, options.yardstick) == nullptr) {
            throw InputError(unknownName("yardstick", options.yardstick, namesOf(scores_.entrants)));
        }
        failure_ = options.failure.value_or(penaltyFor(rows));
        if (metric_.onlyOnSuccess && !options.failure && !options.byRange && options.yardstick.empty()) {
            scores_.penalty = failure_;
        }
        const std::vector<Group> units = groupRows(table, rows, options.over);
        std::ranges::for_each(units, std::bind_front(&Scorer::addUnit, this), &Group::rows);
        describe(units.size());
    }

    Scores take() {
        for (Entrant& entrant : scores_.entrants) {
            std::ranges::sort(entrant.rows);
        }
        return std::move(scores_);
    }

private:
    bool hasFailed(Row row) const {
        return !table_.succeeded(row) &&
               (metric_.onlyOnSuccess || (scores_.options.failure && std::isnan(metric_[row])));
    }

    /// Well beyond the worst success: for a time, twice that.
    double penaltyFor(const Rows& rows) const {
        const std::vector<double> values = presentCells(metric_, successes(table_, rows));
        if (values.empty()) {
            return 0;
        }
        const auto [least, most] = std::ranges::minmax(values);
        const double worst = scores_.sign() > 0 ? least : most;
        return worst - scores_.sign() * std::max(std::abs(worst), most - least);
    }

    /// Gives a value's score on a unit, or nothing if the unit has no scale.
    std::function<double(Row)> scaleOn(const Rows& unit, const std::vector<Group>& entrants) const {
        const auto valueOf = [this](Row row) { return hasFailed(row) ? failure_ : metric_[row]; };
        if (const std::string& yardstick = scores_.options.yardstick; !yardstick.empty()) {
            const Rows& own = entrants[findNamed(scores_.entrants, yardstick) - scores_.entrants.data()].rows;
            const double reference = mean(countingCells(table_, metric_, own));
            const bool dividesByZero =
                scores_.sign() < 0 && valueOf(std::ranges::min(unit, {}, valueOf)) <= 0;
            if (!std::isgreater(reference, 0) || dividesByZero) {
                return nullptr;
            }
            return [=, this](Row row) {
                return hasFailed(row) && !scores_.options.failure
                           ? 0
                           : std::pow(valueOf(row) / reference, scores_.sign());
            };
        }
        if (!scores_.options.byRange) {
            return valueOf;
        }
        const auto signedValue = [=, this](Row row) { return scores_.sign() * valueOf(row); };
        const auto [worst, best] = std::ranges::minmax(unit, {}, signedValue);
        return [signedValue, low = signedValue(worst), high = signedValue(best)](Row row) {
            return high > low ? (signedValue(row) - low) / (high - low) : 0.5;
        };
    }

    void addUnit(Rows unit) {
        valueless_ += static_cast<std::int64_t>(
            std::erase_if(unit, [this](Row row) { return std::isnan(metric_[row]) && !hasFailed(row); }));
        const std::vector<Group> entrants = groupRows(table_, unit, scores_.options.by);
        const std::function<double(Row)> scoreOf =
            entrants.size() == scores_.entrants.size() ? scaleOn(unit, entrants) : nullptr;
        if (!scoreOf) {
            return;
        }
        failures_ += std::ranges::count_if(unit, [this](Row row) { return hasFailed(row); });
        ++scores_.units;
        for (std::size_t i = 0; i < entrants.size(); ++i) {
            Entrant& entrant = scores_.entrants[i];
            std::ranges::transform(entrants[i].rows, std::back_inserter(entrant.runs.emplace_back()),
                                   scoreOf);
            std::ranges::sort(entrant.runs.back());
            entrant.means.push_back(mean(entrant.runs.back()));
            std::ranges::copy(entrants[i].rows, std::back_inserter(entrant.rows));
        }
    }

    void describe(std::size_t allUnits) {
        const ScoreOptions& options = scores_.options;
        const std::string over = listed(options.over);
        if (scores_.units < 2) {
            throw InputError(fmt::format("a ranking needs two or more values of {} on which every {} has "
                                         "runs{}, and there are {}; filter the runs, or choose another unit",
                                         over, listed(options.by),
                                         options.yardstick.empty() ? "" : " and the yardstick a value",
                                         scores_.units));
        }
        Names& method = scores_.method;
        Names words;
        std::ranges::transform(options.over, std::back_inserter(words), [this](const std::string& name) {
            return inSentence(Titles().of(table_[name]));
        });
        scores_.overInWords = listed(words);
        method.push_back(
            fmt::format("Each of the {} values of {} counts once", scores_.units, scores_.overInWords));
        if (scores_.units < allUnits) {
            method.push_back(fmt::format("Left out: {} more, on which not every {} has a score",
                                         allUnits - scores_.units, listed(options.by)));
        }
        if (valueless_ > 0) {
            method.push_back(
                fmt::format("Left out: {} with no {}", counted(valueless_, "run"), metric_.name));
        }
        if (metric_.onlyOnSuccess || failures_ > 0) {
            const bool scoresZero = !options.yardstick.empty() && !options.failure;
            method.push_back(fmt::format("A failure {} ({})",
                                         scoresZero ? "scores 0" : "counts as " + rounded(failure_),
                                         counted(failures_, "run")));
        } else {
            method.emplace_back("A failure counts with its own value");
        }
        if (options.yardstick.empty() && !options.byRange) {
            method.emplace_back("Scores are not normalised");
            return;
        }
        method.push_back(
            options.byRange
                ? "Scores are normalised on each, from 0 for the worst run to 1 for the best"
                : fmt::format("Scores are normalised on each, so that 1 is as good as {} and 2 twice as good",
                              options.yardstick));
        scores_.score = {
            .name = metric_.name + ".score", .better = Better::Higher, .title = "Normalised score"};
    }

    const RunTable& table_;
    const ColumnData& metric_;
    Scores scores_;
    double failure_ = 0;
    std::int64_t failures_ = 0;
    std::int64_t valueless_ = 0;
};

} // namespace

Better Directions::of(const Column& metric) const {
    if (contains(higher, metric.name)) {
        return Better::Higher;
    }
    return contains(lower, metric.name) ? Better::Lower : metric.better;
}

Scores scoresOf(const RunTable& table, const Rows& rows, const ColumnData& metric, ScoreOptions options,
                const Directions& directions) {
    if (options.by.empty()) {
        options.by = {column::agent};
    }
    if (options.over.empty()) {
        options.over = variantColumns(table, rows);
        if (options.over.empty() || varies(table[column::stage], rows)) {
            options.over.insert(options.over.begin(), column::stage);
        }
        std::erase_if(options.over, [&](const std::string& name) { return contains(options.by, name); });
    }
    if (options.over.empty() || std::ranges::find_first_of(options.by, options.over) != options.by.end()) {
        throw InputError("what is ranked, and the unit that it is ranked over, must be different columns");
    }
    if (options.byRange && !options.yardstick.empty()) {
        throw InputError("scores are normalised by their range or by a yardstick, not both");
    }
    if (options.interquartile && metric.rate) {
        throw InputError(
            metric.name +
            " is 0 or 1, so its interquartile mean says less than its mean; that is for graded scores");
    }
    const bool studiesApart = contains(options.by, column::study) || contains(options.over, column::study);
    Rows ranked = studiesApart ? rows : countedOnce(table, rows);
    std::erase_if(ranked, [&](Row row) {
        return std::ranges::all_of(options.by,
                                   [&](const std::string& name) { return std::isnan(table[name][row]); });
    });
    return Scorer(table, ranked, metric, options, directions.of(metric)).take();
}

} // namespace tiltlab
