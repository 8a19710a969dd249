#include "core/analysis/verdict.h"

#include "core/analysis/difference.h"
#include "core/analysis/group.h"
#include "core/analysis/signed_rank.h"
#include "core/base/cancellation.h"

#include <fmt/core.h>

#include <cmath>

namespace tiltlab {
namespace {

/// Scores, ascending, each with its unit.
using Pool = std::vector<std::pair<double, std::size_t>>;

/// The mean of `count` scores without a quarter of them, rounded down, at each end, as rliable has it.
double interquartileMean(const Pool& pool, std::size_t count, std::size_t unitLeftOut) {
    const std::size_t cut = count / 4;
    double sum = 0;
    for (std::size_t place = 0; const auto& [score, unit] : pool) {
        if (unit != unitLeftOut) {
            sum += place >= cut && place < count - cut ? score : 0;
            ++place;
        }
    }
    return sum / static_cast<double>(count - 2 * cut);
}

/// With Student's t on the jackknife's standard error, which leaves out one unit at a time.
Estimation estimateInterquartileMean(const Entrant& entrant, double level) {
    Pool pool;
    for (std::size_t unit = 0; unit < entrant.runs.size(); ++unit) {
        std::ranges::transform(entrant.runs[unit], std::back_inserter(pool),
                               [unit](double score) { return std::pair(score, unit); });
    }
    std::ranges::sort(pool);
    Sample without;
    for (std::size_t unit = 0; unit < entrant.runs.size(); ++unit) {
        cancellationPoint();
        without.values.push_back(interquartileMean(pool, pool.size() - entrant.runs[unit].size(), unit));
    }
    Estimation result = estimate(without, Statistic::Mean, level);
    const double half = (result.interval.high - result.value) * static_cast<double>(result.n - 1);
    result.value = interquartileMean(pool, pool.size(), entrant.runs.size());
    result.interval = {result.value - half, result.value + half};
    return result;
}

/// Student's t covers too seldom for a rate near 0 or 1, so that gets Korn and Graubard's interval, with the
/// units for clusters. Each unit weighs the same, however many runs it has.
Estimation estimateMean(const Entrant& entrant, bool isRate, double level) {
    Sample sample{.rate = isRate};
    std::size_t runs = 0;
    std::ranges::for_each(entrant.runs, [&](const std::vector<double>& unit) { runs += unit.size(); });
    const std::size_t each = isRate ? (runs + entrant.means.size() - 1) / entrant.means.size() : 1;
    for (double unit = 0; const double value : entrant.means) {
        sample.values.insert(sample.values.end(), each, value);
        sample.repeats.insert(sample.repeats.end(), each, ++unit);
    }
    Estimation result = estimate(sample, Statistic::Mean, level);
    result.n = std::ssize(entrant.means);
    return result;
}

Pairing pairingOf(const Entrant& a, const Entrant& b, double sign, double level) {
    // Means that are equal but for rounding must tie, and equal differences share their rank.
    double largest = 0;
    for (const Entrant* entrant : {&a, &b}) {
        std::ranges::for_each(entrant->means,
                              [&](double value) { largest = std::max(largest, std::abs(value)); });
    }
    const double grain = largest > 0 ? std::pow(10, std::floor(std::log10(largest)) - 11) : 1;
    Pairing pairing{&a, &b};
    Sample differences;
    std::vector<double> grains;
    for (std::size_t unit = 0; unit < a.means.size(); ++unit) {
        differences.values.push_back(a.means[unit] - b.means[unit]);
        const double lead = grains.emplace_back(sign * std::round(differences.values.back() / grain));
        pairing.wins += lead > 0 ? 1 : 0;
        pairing.ties += lead == 0 ? 1 : 0;
        pairing.losses += lead < 0 ? 1 : 0;
    }
    pairing.difference = estimate(differences, Statistic::Mean, level);
    pairing.p = signedRankP(grains);
    return pairing;
}

std::string findingOf(const RunTable& table, const Scores& scores, const std::vector<Pairing>& pairings,
                      double level, const Titles& titles) {
    if (pairings.empty()) {
        return "";
    }
    const auto nameOf = [&](const Entrant* entrant) {
        return phraseOf(table, scores.options.by, entrant->rows.front(), titles);
    };
    const Entrant* first = pairings.front().a;
    Names close;
    for (const Pairing& pairing : pairings) {
        if (pairing.a == first && (pairing.holm >= 1 - level || pairing.wins <= pairing.losses)) {
            close.push_back(nameOf(pairing.b));
        }
    }
    if (close.size() + 1 == scores.entrants.size()) {
        return nameOf(first) + " comes first, but chance could explain its lead over each of the others.";
    }
    return nameOf(first) + " comes first, and beats all the others beyond chance" +
           (close.empty() ? "." : " but " + listed(close) + ".");
}

} // namespace

std::vector<Standing> standingsOf(const Scores& scores, double level) {
    const bool isShare = scores.score.rate || scores.options.byRange;
    std::vector<Standing> standings;
    for (const Entrant& entrant : scores.entrants) {
        Estimation estimation = scores.options.interquartile
                                    ? estimateInterquartileMean(entrant, level)
                                    : estimateMean(entrant, scores.score.rate, level);
        if (Interval& interval = estimation.interval; isShare) {
            interval = {std::max(interval.low, 0.0), std::min(interval.high, 1.0)};
        }
        standings.push_back({&entrant, mean(entrant.means), estimation});
    }
    std::ranges::stable_sort(standings, {}, [&](const Standing& standing) {
        return -scores.sign() * tidied(standing.estimation.value);
    });
    return standings;
}

std::vector<Pairing> pairingsOf(const Scores& scores, const std::vector<Standing>& standings, double level) {
    std::vector<Pairing> pairings;
    std::vector<double> p;
    for (auto a = standings.begin(); a != standings.end(); ++a) {
        for (auto b = a + 1; b != standings.end(); ++b) {
            cancellationPoint();
            p.push_back(pairings.emplace_back(pairingOf(*a->entrant, *b->entrant, scores.sign(), level)).p);
        }
    }
    for (std::size_t index = 0; const double corrected : holmCorrected(p)) {
        pairings[index++].holm = corrected;
    }
    return pairings;
}

std::string intervalsOf(const Scores& scores, double level) {
    const char* ofMean = scores.score.rate ? "Korn-Graubard or Wilson" : "Student's t";
    return fmt::format("{}% intervals ({} over {})", rounded(level * 100),
                       scores.options.interquartile ? "jackknife" : ofMean, scores.overInWords);
}

std::vector<Table> verdictTables(const RunTable& table, const Scores& scores, double level,
                                 const Titles& titles) {
    const ScoreOptions& options = scores.options;
    const std::vector<Standing> standings = standingsOf(scores, level);
    const std::vector<Pairing> pairings = pairingsOf(scores, standings, level);
    std::string score = inSentence(titles.labelOf(scores.score));
    if (constexpr std::string_view twice = "mean "; score.starts_with(twice)) {
        score.erase(0, twice.size());
    }

    Table ranking{.name = "ranking",
                  .title = fmt::format("Ranking by {} {}, with {}",
                                       options.interquartile ? "interquartile mean" : "mean", score,
                                       intervalsOf(scores, level)),
                  .columns = options.by,
                  .keyColumns = options.by.size(),
                  .finding = findingOf(table, scores, pairings, level, titles),
                  .note = joined(scores.method, ". ") + "."};
    ranking.columns.insert(ranking.columns.end(), {"n", "mean", "low", "high"});
    if (options.interquartile) {
        ranking.columns.insert(ranking.columns.end() - 2, "iqm");
    }
    for (const auto& [entrant, average, estimation] : standings) {
        std::vector<Value>& line =
            ranking.rows.emplace_back(valuesOf(table, options.by, entrant->rows.front()));
        line.insert(line.end(), {static_cast<double>(scores.units), average, estimation.interval.low,
                                 estimation.interval.high});
        if (options.interquartile) {
            line.insert(line.end() - 2, estimation.value);
        }
    }

    Table pairs{.name = "pairs",
                .title = fmt::format("Each pair's wins and difference in mean {}, with {}% intervals, "
                                     "Wilcoxon's signed-rank test and Holm's correction",
                                     score, rounded(level * 100)),
                .columns = {"a", "b", "wins", "ties", "losses", "difference", "low", "high", "p", "p_holm"},
                .keyColumns = 2,
                .brief = {"a", "b", "wins", "ties", "losses", "difference", "p_holm"},
                .compared = options.by.size() == 1 ? options.by.front() : ""};
    for (const Pairing& pair : pairings) {
        pairs.rows.push_back({pair.a->name, pair.b->name, 1.0 * pair.wins, 1.0 * pair.ties, 1.0 * pair.losses,
                              pair.difference.value, pair.difference.interval.low,
                              pair.difference.interval.high, pair.p, pair.holm});
    }
    return {ranking, pairs};
}

} // namespace tiltlab
