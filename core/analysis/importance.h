// Which parameters matter for a metric.
//
// Weights that sum to 1 each seem to matter when only one does, since none can move alone. So parameters are
// chosen one at a time, each for the variance that it explains of what the earlier ones have left.
#pragma once

#include "core/analysis/table.h"
#include "core/study/run_table.h"

namespace tiltlab {

/// For each stage and agent, the parameters that explain at least 1% more, in order. An empty `metric` is the
/// first that ranks settings.
Table importance(const RunTable& table, const Rows& rows, const std::string& metric = {});

} // namespace tiltlab
