// Runs an agent's search: a generation of trials at a time, and then its winner on fresh seeds.
#pragma once

#include "core/experiment/plan.h"
#include "core/study/run_table.h"

namespace tiltlab {

/// Simulates and stores a run, on any thread, and returns its row. It gives nothing once the sweep is
/// cancelled.
using Perform = std::function<std::optional<Settings>(const PlannedRun&)>;

/// Begins at the first trial, and takes from `stored` the runs that are there. That is how a search resumes.
void runSearch(const Plan& plan, const PlannedSearch& search, const RunTable& stored, int threads,
               const Perform& perform);

} // namespace tiltlab
