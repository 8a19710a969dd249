#include "core/analysis/compare.h"

#include "core/analysis/group.h"
#include "core/base/error.h"

#include <fmt/format.h>

#include <algorithm>

namespace tiltlab {
namespace {

constexpr std::size_t mostGroups = 50;

/// One side of a comparison.
struct Side {
    Side(const RunTable& table, const Rows& rows, const ColumnData& metric) {
        const std::vector<Group> repeats = groupRows(table, rows, {column::repeat});
        for (const Group& repeat : repeats) {
            if (const std::vector<double> values = presentCells(metric, repeat.rows); !values.empty()) {
                means.push_back(mean(values));
                if (std::vector<double> seeds = distinctCells(table[column::seed], repeat.rows);
                    !seeds.empty()) {
                    bySeeds[std::move(seeds)] = means.back();
                }
            }
        }
        // Without seeds, a repeat is only a row's place among those of its setting.
        if (means.size() > 1 && !haveSeeds(table, rows)) {
            means = presentCells(metric, rows);
            std::ranges::sort(means);
        }
        // Noise shows in some metric, if not in this one.
        for (const std::string& name : numericMetrics(table)) {
            const auto meanOf = [&](const Group& repeat) {
                return mean(presentCells(table[name], repeat.rows));
            };
            const double first = meanOf(repeats.front());
            noisy = noisy || std::ranges::any_of(repeats, [&](const Group& repeat) {
                        return std::islessgreater(meanOf(repeat), first);
                    });
        }
    }

    std::vector<double> means;
    std::map<std::vector<double>, double> bySeeds;
    bool noisy = false;
};

Comparison compareSides(const Side& a, const Side& b, double level) {
    std::array<std::vector<double>, 2> samples;
    for (const auto& [seeds, value] : a.bySeeds) {
        if (const auto other = b.bySeeds.find(seeds); other != b.bySeeds.end()) {
            samples[0].push_back(value);
            samples[1].push_back(other->second);
        }
    }
    const std::size_t fewer = std::min(a.means.size(), b.means.size());
    const bool paired = samples[0].size() >= 2 && 2 * samples[0].size() >= fewer;
    if (!paired) {
        samples = {a.means, b.means};
    }

    Comparison result{.means = {mean(samples[0]), mean(samples[1])},
                      .repeats = {samples[0].size(), samples[1].size()}};
    result.difference.value = result.means[0] - result.means[1];
    if (fewer < 2) {
        result.declined = fewer == 0 ? "one of them has no values"
                                     : "a setting that is run only once shows no chance to test against";
    } else if (!a.noisy && !b.noisy) {
        result.declined = "the runs are deterministic, so every repeat is the same";
    } else {
        result.difference = differenceOf(samples[0], samples[1], paired, level);
        result.declined = result.difference.test.empty() ? "the difference is the same in every repeat" : "";
    }
    return result;
}

Names withinOf(const RunTable& table, const Rows& rows, const CompareOptions& options) {
    Names within = options.within.value_or(Names{column::study, column::stage, column::agent});
    std::erase_if(within, [&](const std::string& name) {
        return contains(options.by, name) ||
               (!options.within &&
                (table.find(name) == nullptr || (name != column::stage && !varies(table[name], rows))));
    });
    return within;
}

std::string nameOf(const RunTable& table, const Names& by, const Group& group) {
    Names parts;
    for (const std::string& name : by) {
        parts.push_back(toText(table[name].value(group.rows.front())));
    }
    return joined(parts);
}

} // namespace

Comparison compareRuns(const RunTable& table, const Rows& a, const Rows& b, const ColumnData& metric,
                       double level) {
    return compareSides(Side(table, a, metric), Side(table, b, metric), level);
}

Table compare(const RunTable& table, const Rows& rows, const CompareOptions& options) {
    const ColumnData& metric = metricOrDefault(table, options.metric);
    const Names within = withinOf(table, rows, options);
    Table result{"comparison",
                 fmt::format("Differences in {} by {}, with {}% intervals and Holm's correction",
                             metric.label(), listed(options.by), rounded(options.level * 100)),
                 within,
                 {},
                 within.size() + 2};
    result.columns.insert(result.columns.end(),
                          {"a", "b", "n_a", "n_b", "mean_a", "mean_b", "difference", "low", "high", "effect",
                           "effect_size", "test", "p", "p_holm"});

    std::vector<double> p;
    std::string declined = fmt::format("the runs have only one value of {}", listed(options.by));
    const bool poolsStudies = !contains(within, column::study) && !contains(options.by, column::study);
    for (const Group& whole : groupRows(table, poolsStudies ? countedOnce(table, rows) : rows, within)) {
        std::vector<Group> groups = groupRows(table, whole.rows, options.by);
        std::erase_if(groups, [](const Group& group) {
            return std::ranges::all_of(group.key, [](double cell) { return std::isnan(cell); });
        });
        if (groups.size() > mostGroups) {
            throw InputError(fmt::format("{} has {} values, and at most {} can be compared; filter the runs",
                                         listed(options.by), groups.size(), mostGroups));
        }
        std::vector<Side> sides;
        std::ranges::transform(groups, std::back_inserter(sides),
                               [&](const Group& group) { return Side(table, group.rows, metric); });
        for (std::size_t a = 0; a < groups.size(); ++a) {
            for (std::size_t b = a + 1; b < groups.size(); ++b) {
                const Comparison pair = compareSides(sides[a], sides[b], options.level);
                const Difference& found = pair.difference;
                std::vector<Value>& line =
                    result.rows.emplace_back(valuesOf(table, within, whole.rows.front()));
                line.insert(line.end(),
                            {nameOf(table, options.by, groups[a]), nameOf(table, options.by, groups[b]),
                             static_cast<double>(pair.repeats[0]), static_cast<double>(pair.repeats[1])});
                std::ranges::transform(std::array{pair.means[0], pair.means[1], found.value,
                                                  found.interval.low, found.interval.high, found.effect},
                                       std::back_inserter(line), numberOrMissing);
                line.insert(line.end(),
                            {found.effectName, pair.declined.empty() ? found.test : "none: " + pair.declined,
                             numberOrMissing(found.p)});
                p.push_back(found.p);
                declined = pair.declined + "; sweep with several repeats and some noise";
            }
        }
    }
    if (std::ranges::all_of(p, [](double chance) { return std::isnan(chance); })) {
        throw InputError("there is nothing to test: " + (rows.empty() ? "no runs are left" : declined));
    }
    for (std::size_t line = 0; const double corrected : holmCorrected(p)) {
        result.rows[line++].push_back(numberOrMissing(corrected));
    }
    return result;
}

} // namespace tiltlab
