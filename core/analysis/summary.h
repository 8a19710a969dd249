// The tables that sum a study up: how often each agent succeeds, its metrics, and its best settings.
#pragma once

#include "core/analysis/table.h"
#include "core/study/run_table.h"

#include <vector>

namespace tiltlab {

class StudyReader;

/// An empty list stands for its default.
struct SummaryOptions {
    Names by;      ///< stage, agent and outcome, after `study` where there is one
    Names metrics; ///< the world's headline metrics
    Names rank;    ///< the world's ranking
};

/// The tables "completion" and "metrics", and where they apply "baselines", those of a retest, "best" and
/// "best_overall".
std::vector<Table> summarize(const RunTable& table, const Rows& rows, const SummaryOptions& options = {});

/// "means": for each group, each metric's mean with its interval. `by` leaves out the outcome by default.
Table meansTable(const RunTable& table, const Rows& rows, const SummaryOptions& options, double level);

/// The tables of `summarize`, of all of a study's runs. Unless it is a retest, a search or an import, or has
/// variables of stages, only one agent's runs on one stage are in memory at a time.
std::vector<Table> summarize(const StudyReader& study);

} // namespace tiltlab
