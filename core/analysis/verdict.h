// Which entrant is best over many units, such as which agent over many stages. The units are the sample, so
// the intervals and the tests speak of other units like them.
#pragma once

#include "core/analysis/scores.h"
#include "core/analysis/statistics.h"
#include "core/analysis/table.h"

namespace tiltlab {

struct Standing {
    const Entrant* entrant = nullptr;
    double mean = missing; ///< of its units' means
    Estimation estimation; ///< that, or the interquartile mean
};

struct Pairing {
    const Entrant* a = nullptr; ///< the one that ranks higher
    const Entrant* b = nullptr;
    int wins = 0; ///< units on which a's mean is better
    int ties = 0;
    int losses = 0;
    Estimation difference; ///< a's mean less b's
    double p = missing;    ///< by Wilcoxon's signed-rank test
    double holm = missing; ///< that, corrected for all pairs
};

/// The best first. They point into `scores`.
std::vector<Standing> standingsOf(const Scores& scores, double level);
std::vector<Pairing> pairingsOf(const Scores& scores, const std::vector<Standing>& standings, double level);

/// "95% intervals (Student's t over stage)"
std::string intervalsOf(const Scores& scores, double level);

/// "ranking" and "pairs".
std::vector<Table> verdictTables(const RunTable& table, const Scores& scores, double level,
                                 const Titles& titles = {});

} // namespace tiltlab
