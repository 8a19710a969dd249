// Is the best setting luck? A retest runs the best settings again under fresh noise, beside their neighbours.
// It is an ordinary study, whose agents are labelled "best: ..." and "neighbours: ...".
#pragma once

#include "core/analysis/filter.h"
#include "core/analysis/table.h"
#include "core/study/study_reader.h"

namespace tiltlab {

struct RetestOptions {
    std::int64_t top = 10; ///< settings of each agent on each stage
    std::int64_t repeats = 30;
    Filter filter;     ///< chooses among the best; only its clauses on parameters bind the neighbours
    Names rank;        ///< by default the world's
    Names assignments; ///< NAME=VALUE, for every agent
};

/// Throws when no agent has settings to choose from.
Plan planRetest(const StudyReader& study, const Worlds& worlds, const RetestOptions& options);

bool isRetest(const RunTable& table);

/// "retest", with each group's rate and their difference, and "retest_settings", with each best setting's.
std::vector<Table> retestTables(const RunTable& table, const Rows& rows, double level);

} // namespace tiltlab
