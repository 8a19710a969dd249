// Runs an agent's search: a generation of trials at a time, and then its winners on fresh seeds.
#pragma once

#include "core/experiment/plan.h"
#include "core/study/run_table.h"

#include <stop_token>

namespace tiltlab {

/// Simulates and stores a run, on any thread, and returns its row. It gives nothing once the sweep is
/// cancelled.
using Perform = std::function<std::optional<Settings>(const PlannedRun&)>;

/// Begins at the first trial, and takes from `stored` the runs that are there. That is how a search resumes.
/// It ends early after a generation in which `perform` has not given every row.
void runSearch(const Plan& plan, const PlannedSearch& search, const RunTable& stored, int threads,
               const Perform& perform, const std::stop_token& stop);

/// Visits the runs of the plan's searches that `stored` lacks, and that depend on no others that it lacks.
void forEachDueRun(const Plan& plan, const RunTable& stored,
                   const std::function<void(const PlannedRun&)>& visit);

} // namespace tiltlab
