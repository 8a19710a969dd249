#include "core/analysis/compare.h"

#include "core/analysis/group.h"
#include "core/analysis/paper_table.h"
#include "core/analysis/ranking.h"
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

/// The places of the groups to compare.
std::vector<std::pair<std::size_t, std::size_t>> pairsAmong(const Names& names, const std::string& baseline) {
    std::vector<std::pair<std::size_t, std::size_t>> pairs;
    for (std::size_t a = 0; a < names.size(); ++a) {
        for (std::size_t b = 0; b < names.size(); ++b) {
            if (baseline.empty() ? a < b : a != b && names[b] == baseline) {
                pairs.emplace_back(a, b);
            }
        }
    }
    return pairs;
}

/// The baseline as the runs spell it, so that 0.50 is 0.5. Throws when no run has it.
std::string baselineAmong(const RunTable& table, const Rows& rows, const CompareOptions& options) {
    if (options.baseline.empty()) {
        return "";
    }
    std::string baseline = options.by.size() == 1
                               ? toText(parseValue(options.baseline, table[options.by.front()].type))
                               : options.baseline;
    Names known;
    for (const Group& group : groupRows(table, rows, options.by)) {
        known.push_back(nameOf(table, options.by, group.rows.front()));
    }
    if (!contains(known, baseline)) {
        throw InputError(unknownName("baseline", baseline, known));
    }
    return baseline;
}

/// A line of the table, by a run of each side.
struct Compared {
    Row a = 0;
    Row b = 0;
    Difference difference;
};

/// Of the surest difference, and how many hold.
std::string findingOf(const RunTable& table, const std::vector<Compared>& lines,
                      const std::vector<double>& holm, const Names& within, const CompareOptions& options,
                      const Titles& titles) {
    const auto surest = std::ranges::min_element(holm, {}, [](double p) { return std::isnan(p) ? 2 : p; });
    const auto& [a, b, difference] = lines[surest - holm.begin()];
    const auto held = std::ranges::count_if(holm, [&](double p) { return p < 1 - options.level; });
    const double sign = difference.value < 0 ? -1 : 1;
    const auto [low, high] = std::minmax({sign * difference.interval.low, sign * difference.interval.high});
    Names place = within;
    std::erase_if(place, [&](const std::string& name) {
        return std::ranges::all_of(
            lines, [&](const Compared& line) { return table[name][line.a] == table[name][lines.front().a]; });
    });
    const std::string sentence =
        fmt::format("{} is {} with {} than with {}{}, by {} ({})",
                    inSentence(titles.of(metricOrDefault(table, options.metric))),
                    sign < 0 ? "lower" : "higher", inSentence(phraseOf(table, options.by, a, titles)),
                    inSentence(phraseOf(table, options.by, b, titles)),
                    place.empty() ? "" : " on " + inSentence(phraseOf(table, place, a, titles)),
                    estimateText(sign * difference.value, low, high), pPhrase(*surest));
    if (held == 0) {
        return (lines.size() == 1 ? "Chance could explain the difference: "
                                  : "Chance could explain every difference. The surest: ") +
               sentence + ".";
    }
    return lines.size() == 1 ? capitalised(sentence) + "."
                             : fmt::format("{} of {} differences are beyond chance. The surest: {}.", held,
                                           lines.size(), sentence);
}

} // namespace

Comparison compareRuns(const RunTable& table, const Rows& a, const Rows& b, const ColumnData& metric,
                       double level) {
    return compareSides(Side(table, a, metric), Side(table, b, metric), level);
}

Table compare(const RunTable& table, const Rows& rows, const CompareOptions& options, const Titles& titles) {
    const std::string baseline = baselineAmong(table, rows, options);
    Names byWords;
    for (const std::string& name : options.by) {
        byWords.push_back(inSentence(titles.of(table[name])));
    }
    const ColumnData& metric = metricOrDefault(table, options.metric);
    const Names within = withinOf(table, rows, options);
    Table result{"comparison",
                 fmt::format("Differences in {} by {}, with {}% intervals and Holm's correction",
                             inSentence(titles.labelOf(metric)), listed(byWords),
                             rounded(options.level * 100)),
                 within,
                 {},
                 within.size() + 2};
    result.columns.insert(result.columns.end(),
                          {"a", "b", "n_a", "n_b", "mean_a", "mean_b", "difference", "low", "high", "effect",
                           "effect_size", "test", "p", "p_holm"});

    result.brief = within;
    result.brief.insert(result.brief.end(), {"a", "b", "difference", "p_holm"});
    if (!baseline.empty()) {
        std::erase(result.brief, "b");
        result.title +=
            ", against " + (options.by.size() == 1
                                ? titles.phraseOf(table[options.by.front()],
                                                  parseValue(baseline, table[options.by.front()].type))
                                : baseline);
    }
    result.compared = options.by.size() == 1 ? options.by.front() : "";
    std::vector<Compared> lines;
    std::vector<double> p;
    std::string declined = fmt::format("the runs have only one value of {}", listed(options.by));
    if (groupRows(table, rows, options.by).size() > 1) {
        declined +=
            fmt::format(" within each {}; to compare across them, give --within none", listed(within));
    }
    if (metric.onlyOnSuccess && !contains(within, column::outcome) &&
        !contains(options.by, column::outcome) && successes(table, rows).size() < rows.size()) {
        result.note = "Failed runs are included, so failing early can pass for doing well.";
    }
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
        Names names;
        std::ranges::transform(groups, std::back_inserter(names), [&](const Group& group) {
            return nameOf(table, options.by, group.rows.front());
        });
        for (const auto& [a, b] : pairsAmong(names, baseline)) {
            const Comparison pair = compareSides(sides[a], sides[b], options.level);
            const Difference& found = pair.difference;
            std::vector<Value>& line = result.rows.emplace_back(valuesOf(table, within, whole.rows.front()));
            line.insert(line.end(), {names[a], names[b], static_cast<double>(pair.repeats[0]),
                                     static_cast<double>(pair.repeats[1])});
            std::ranges::transform(std::array{pair.means[0], pair.means[1], found.value, found.interval.low,
                                              found.interval.high, found.effect},
                                   std::back_inserter(line), numberOrMissing);
            line.insert(line.end(),
                        {found.effectName, pair.declined.empty() ? found.test : "none: " + pair.declined,
                         numberOrMissing(found.p)});
            p.push_back(found.p);
            lines.push_back({groups[a].rows.front(), groups[b].rows.front(), found});
            declined = pair.declined + "; sweep with several repeats and some noise";
        }
    }
    if (std::ranges::all_of(p, [](double chance) { return std::isnan(chance); })) {
        throw InputError("there is nothing to test: " + (rows.empty() ? "no runs are left" : declined));
    }
    const std::vector<double> holm = holmCorrected(p);
    result.finding = findingOf(table, lines, holm, within, options, titles);
    for (std::size_t line = 0; const double corrected : holm) {
        result.rows[line++].push_back(numberOrMissing(corrected));
    }
    return result;
}

} // namespace tiltlab
